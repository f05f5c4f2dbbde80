#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "core/model/assembly.hpp"

namespace core {

/// Generated HLSL, Metal or WGSL, with its `#line` directives taken out and turned into each line's origin.
Disassembly listing_of_source(std::string_view text, const SourceNamer& real_path);

}  // namespace core
