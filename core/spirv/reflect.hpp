#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace core::spirv {

/// The buffers and descriptors of a module that a compiler has just made, as its decorations give them.
/// A block that is reached through a physical pointer is listed too.
Result<std::vector<CompiledResource>> reflect(std::span<const std::uint32_t> module);

}  // namespace core::spirv
