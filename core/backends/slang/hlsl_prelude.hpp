#pragma once

#include <string>
#include <vector>

#include "core/model/shader_kind.hpp"

namespace core {

/// Slang source that goes before an HLSL file, to make Slang accept more of what DXC accepts.
const std::string& hlsl_prelude();

/// Define it for code that the user will read: the prelude then leaves registers and counters as they are.
inline constexpr std::string_view as_written_macro = "__SHADELENS_AS_WRITTEN";

/// Slang makes no SPIR-V for a matrix with one row or column. These macros widen it, which can break code, so
/// they serve only a second try at use.
std::vector<Define> thin_matrix_stand_ins();

}  // namespace core
