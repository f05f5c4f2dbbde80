#pragma once

#include <optional>

#include "core/sema/declarations.hpp"

namespace core {

/// The first variable that passes the limit on a buffer's size under any rule. Slang takes time for each
/// element of an array, and glslang lets offsets wrap around, so neither is shown such a shader.
std::optional<Problem> oversized_variable(const Declarations& declarations);

}  // namespace core
