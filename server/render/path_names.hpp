#pragma once

#include <map>
#include <string>

#include "core/source/source_file.hpp"

namespace server {

/// How a report spells paths.
class PathNames {
 public:
  void remember(const core::Path& canonical, const std::string& given) { given_.emplace(canonical, given); }

  /// As the user would write it: as given on the command line, else relative to the current folder.
  [[nodiscard]] std::string of(const core::SourceFile& file) const;
  /// As CI systems want it: from the top of the current folder's repository, or else of the file's. Outside
  /// any, it is as `of`.
  [[nodiscard]] std::string in_repository(const core::SourceFile& file) const;

 private:
  std::map<core::Path, std::string> given_;
  core::Path current_ = core::Path::canonical(".");
};

}  // namespace server
