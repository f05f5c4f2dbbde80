// Compares the texts of files, before any shader is read.
#pragma once

#include <map>
#include <span>

#include "core/source/source_file.hpp"

namespace core {

/// Whether they differ only in comments, blank lines, indentation and line endings.
bool have_same_code(const FileRef& before, const FileRef& after);

/// The old path of each added file that has at least half of its text in common with a deleted one. Git cannot
/// be asked, since it knows nothing of a file that has been moved and not yet added.
std::map<Path, Path> find_renames(std::span<const FileRef> deleted, std::span<const FileRef> added);

}  // namespace core
