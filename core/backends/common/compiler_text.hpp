#pragma once

#include <string>

#include "core/source/source_file.hpp"

namespace core {

/// `file` as a compiler should see it: the same code on the same lines and columns, but with no
/// byte order mark, nothing but ASCII in comments, and no `#line` to move its diagnostics.
std::string text_for_compiler(const SourceFile& file);

}  // namespace core
