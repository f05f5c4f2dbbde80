// The Windows build has glslang 15, and the user's build may well have 16.
#pragma once

#include <vector>

#include "core/model/compile.hpp"

namespace core {

/// Puts one message of kind `checks_limited` in place of the errors that come of what only glslang 16 has.
void excuse_newer_features(std::vector<CompilerMessage>& messages, const GlslangOptions& options);

}  // namespace core
