#pragma once

#include <string>
#include <vector>

#include "core/source/file_store.hpp"

namespace core {

struct FolderListing {
  std::vector<std::string> files;     // sorted
  std::vector<std::string> folders;   // those that were entered
  std::vector<std::string> errors;    // one for each folder that could not be listed, or for the limit
  std::vector<std::string> warnings;  // one for each repository that git could not be asked about
};

/// The regular files under `folder`, less untracked ones that are hidden or that git ignores. Links to folders
/// are not followed. `root`, which is `folder` or above it, is the highest place whose .gitignore counts.
FolderListing list_folder(const std::string& folder, const std::string& root, FileStore& files);

}  // namespace core
