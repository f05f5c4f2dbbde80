#pragma once

#include <vector>

#include "core/model/compile.hpp"
#include "core/reader/declarations.hpp"

namespace core {

/// Each module as preprocessed text, with empty function bodies and without half-typed declarations.
/// Slang can load it, and so lay it out, when the real text has an error. No diagnostic may come from it.
std::vector<FileText> skeleton_of(const Declarations& declarations);

}  // namespace core
