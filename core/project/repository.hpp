// What git knows of a project's files.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/result.hpp"

namespace core {

/// The top of the work tree or the submodule that `folder` is in.
std::optional<std::string> repository_of(const std::string& folder);

/// Lists what a repository tracks, relative to its top. It may be called on any thread.
using TrackedFileLister = Result<std::vector<std::string>> (*)(const std::string& repository);

/// `core` starts no process, so the executable gives it this, before it starts a thread.
void set_tracked_file_lister(TrackedFileLister lister);

/// Sorted. Empty while there is no lister.
Result<std::vector<std::string>> tracked_files(const std::string& repository);

}  // namespace core
