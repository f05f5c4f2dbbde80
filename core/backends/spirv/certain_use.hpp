#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>

namespace core::spirv {

/// The resources of an optimised module that a stronger optimiser, such as DXC's, would keep too.
std::set<std::string> certainly_used(std::span<const std::uint32_t> module);

/// Variables in workgroup memory.
std::size_t count_shared_variables(std::span<const std::uint32_t> module);

}  // namespace core::spirv
