// Whether reading a host file again would give the same.
#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "core/model/host.hpp"

namespace core {

FileStamp stamp_of(const Path& path);

/// By the sizes and times of files alone, which is quick enough to ask twice a second.
bool is_current(const HostResult& result);

/// The disk as one run sees it. Results share most of their headers and folders, so each is read once; a file
/// that the run itself rewrites is read again. Not thread-safe.
class DiskSurvey {
 public:
  /// The project's files with that name, whatever its letter case. `*.cpp` stands for all with that extension.
  const std::vector<Path>& files_named(const Path& root, const std::string& name);
  /// A digest of the files that the search finds.
  std::string outcome_of(const IncludeSearch& search);
  /// Whether a result that `is_current` is so by the files' contents too, and by what each include would find.
  bool confirms(const HostResult& result);

 private:
  const std::set<std::string>& lowercase_entries_of(const Path& folder);
  const std::string& destination_of(const Path& path);
  bool has_same_text(const FileStamp& stamp);

  std::map<Path, std::map<std::string, std::vector<Path>>> projects_;
  std::unordered_map<Path, std::set<std::string>> entries_;
  std::unordered_map<Path, std::string> destinations_;
  std::unordered_map<Path, FileStamp> texts_;
};

}  // namespace core
