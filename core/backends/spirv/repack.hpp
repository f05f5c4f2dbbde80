// Gives a struct in a SPIR-V module the layout of another rule.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/layout.hpp"

namespace core::spirv {

struct Repacked {
  std::vector<std::uint32_t> words;
  std::string note;  // what the user must know, a line for each thing; else empty
};

/// Lays out every struct called `struct_name` under std140, std430, scalar or hlslCbuffer, with the
/// structs, arrays and matrices inside it. A struct that is only pointed to is not inside it.
///
/// SPIR-V does not say which offsets were written by hand, so an offset-keeping rule treats all alike.
/// Taken in the order of their offsets, each member stays where it is if the rule allows that and the
/// member before it has ended, and else moves up to the next offset that is allowed. Strides are the rule's.
///
/// An array of the struct gets the rule's stride. In a struct that holds it, nothing moves down, and
/// members move up only to make room. Every other struct keeps its layout, whatever types it shares.
///
/// The input and the result are both validated.
Result<Repacked> repack(std::span<const std::uint32_t> module, std::string_view struct_name,
                        const PackingChoice& packing);

}  // namespace core::spirv
