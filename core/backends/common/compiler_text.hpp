#pragma once

#include <cstdint>
#include <string>

#include "core/source/source_file.hpp"

namespace core {

/// Whether the compiler takes `# 40 "a.h"`, which C preprocessors write, for a `#line`. DXC does, and then
/// opens that file by itself.
enum class LineMarkers : std::uint8_t { refused, taken };

/// `file` as a compiler should see it: the same code on the same lines and columns, but with no
/// byte order mark, nothing but ASCII in comments, and no `#line` to move its diagnostics.
std::string text_for_compiler(const SourceFile& file, LineMarkers markers = LineMarkers::refused);

}  // namespace core
