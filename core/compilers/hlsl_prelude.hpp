#pragma once

#include <string>

namespace core {

/// Slang source that goes before an HLSL file, to make Slang accept more of what DXC accepts.
const std::string& hlsl_prelude();

}  // namespace core
