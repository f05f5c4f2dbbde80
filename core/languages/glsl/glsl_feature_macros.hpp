#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace core {

/// The extension and profile macros that glslang defines as 1 in a version of GLSL.
std::vector<std::string_view> glsl_feature_macros(unsigned version, bool es);

/// Directives that define the same for an older glslang, so that it takes the branches that the reader does.
std::string glsl_feature_definitions();

}  // namespace core
