// Which old shader is to be compared with which new one, and in which variants.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/diff/change_collector.hpp"
#include "server/cli/checker_pool.hpp"
#include "server/cli/diff_base.hpp"

namespace server {

struct DiffPlan {
  std::vector<Job> before;  // one for each of `after`
  std::vector<Job> after;
  std::map<core::Path, core::Path> old_paths;  // of renamed files, by their new ones
  core::PathSet included;                      // by a shader, whose comparison covers them
  std::vector<std::string> errors;             // one for each path that could not be compared
  std::vector<std::string> warnings;

  /// For a file that is new, or deleted.
  [[nodiscard]] core::FileChange change_of(const core::Path& path, const BaseFiles& base) const;
};

/// The files and variants that only one version has go to `changes`.
core::Result<DiffPlan> plan_diff(const Arguments& arguments, BaseFiles& base, core::ChangeCollector& changes);

}  // namespace server
