#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/source/file_store.hpp"

namespace core {

using PathTest = std::function<bool(const Path&)>;

struct FolderListing {
  std::vector<Path> files;                // sorted
  std::map<Path, disk::Version> folders;  // those that were entered, as they were before
  std::vector<std::string> errors;        // one for each folder that could not be listed, or for the limit
  std::vector<std::string> warnings;      // one for each repository that git could not be asked about
};

/// The regular files under `folder`, less untracked ones that are hidden or that git ignores. Links to folders
/// are not followed. `root`, which is `folder` or above it, is the highest place whose .gitignore counts.
/// A hidden file is left out, tracked or not, unless it `may_matter`.
FolderListing list_folder(const Path& folder, const Path& root, FileStore& files, const PathTest& may_matter);

}  // namespace core
