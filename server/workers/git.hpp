// Asks the git on PATH. No command here compares or converts a file of the work tree, or reaches a remote, so
// none of the programs that a repository's configuration can name is run, and nothing is written.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace server {

/// It is a `core::TrackedFileLister`.
core::Result<std::vector<std::string>> list_tracked_files(const core::Path& repository);

struct GitEntry {
  enum class Kind : std::uint8_t { file, link, submodule, untracked };

  core::Path path;
  Kind kind = Kind::file;
  std::string object;      // a submodule's is its commit
  bool is_sparse = false;  // so that it is not on disk
};

/// Where a repository keeps its objects and LFS files. It fails if git will not work there.
core::Result<core::Path> git_data_folder(const core::Path& repository);
/// The full name of the commit that `revision` means. Empty when there is none.
std::string find_commit(const core::Path& repository, const std::string& revision);

core::Result<std::vector<GitEntry>> list_commit(const core::Path& repository, const std::string& commit);
/// What is tracked, and what is neither tracked nor ignored.
core::Result<std::vector<GitEntry>> list_work_tree(const core::Path& repository);

/// The bytes of each, as they are stored.
core::Result<std::vector<std::string>> read_git_objects(const core::Path& repository,
                                                        std::span<const std::string> objects);

}  // namespace server
