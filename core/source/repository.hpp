// What git knows of a project's files.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace core {

/// The top of the work tree or the submodule that `folder` is in.
std::optional<Path> repository_of(const Path& folder);

/// Lists what a repository tracks, relative to its top. It may be called on any thread.
using TrackedFileLister = Result<std::vector<std::string>> (*)(const Path& repository);

/// `core` starts no process, so the executable gives it this, before it starts a thread.
void set_tracked_file_lister(TrackedFileLister lister);

/// Asks each repository once. Nothing is tracked while there is no lister.
class TrackedFiles {
 public:
  /// A folder counts as tracked if anything in it is.
  bool contains(const Path& path);
  /// The repositories that could not be asked.
  [[nodiscard]] const std::vector<std::pair<Path, Error>>& failures() const { return failures_; }

 private:
  const std::vector<std::string>& names_in(const Path& repository);

  std::map<Path, std::optional<Path>> repositories_;  // by folder
  std::map<Path, std::vector<std::string>> names_;    // sorted, by repository
  std::vector<std::pair<Path, Error>> failures_;
};

}  // namespace core
