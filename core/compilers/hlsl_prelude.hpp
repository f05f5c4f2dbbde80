#pragma once

#include <string>

#include "core/model/compile.hpp"

namespace core {

/// Slang source that goes before an HLSL file, to make Slang accept more of what DXC accepts.
std::string hlsl_prelude(const CompileRequest& request);

}  // namespace core
