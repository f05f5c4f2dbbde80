#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace core::spirv {

/// The buffers and descriptors of a module in either byte order, as its decorations give them.
/// A block that is reached through a physical pointer is listed too. A variable or a struct without a name is
/// called after its id, as `%12`, and a member after its place, as `_m0`. No two variables get one name.
Result<std::vector<CompiledResource>> reflect(std::span<const std::uint32_t> module);

}  // namespace core::spirv
