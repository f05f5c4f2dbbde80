#pragma once

#include <string_view>
#include <vector>

namespace core {

/// The extension and profile macros that glslang defines as 1 in a version of GLSL.
std::vector<std::string_view> glsl_feature_macros(unsigned version, bool es);

}  // namespace core
