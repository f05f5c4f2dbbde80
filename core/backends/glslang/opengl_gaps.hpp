// On OpenGL the driver compiles the shader, and glslang only stands in for it. These tell the errors that any
// driver would give from those that come of what glslang lacks, or of the limits that it makes up.
#pragma once

#include <glslang/Public/ResourceLimits.h>

#include <vector>

#include "core/model/compile.hpp"

namespace core {

/// Beyond those of any device.
const TBuiltInResource& generous_limits();

/// Turns each error that `with_generous_limits` does not repeat into a message of kind `checks_limited`.
void excuse_limits(std::vector<CompilerMessage>& messages,
                   const std::vector<CompilerMessage>& with_generous_limits);

/// Puts one such message in place of the errors from the first feature or extension that glslang lacks.
void excuse_missing_features(std::vector<CompilerMessage>& messages);

}  // namespace core
