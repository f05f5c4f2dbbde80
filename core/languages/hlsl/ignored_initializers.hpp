#pragma once

#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// Whether an HLSL global has an initializer, though it is a uniform and so gets its value from a buffer.
bool is_initialized_uniform(const Variable& variable);

/// One for each such global, but for those whose initializer something else reads.
std::vector<Problem> ignored_initializers(const Declarations& source);

}  // namespace core
