#include "core/host/stamps.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "core/project/project_index.hpp"
#include "core/source/file_store.hpp"

namespace core {
namespace {

/// With the names that lead out of it.
std::set<std::string> lowercase_entries_of(const std::string& folder) {
  std::set<std::string> entries{".", ".."};
  std::error_code error;
  for (std::filesystem::directory_iterator entry{folder, error}; !error && entry != std::default_sentinel;
       entry.increment(error))
    entries.insert(lowercase(entry->path().filename().string()));
  return entries;
}

}  // namespace

FileStamp stamp_of(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return {path, "absent"};
  return {path,
          fmt::format("{} {}", size, std::filesystem::last_write_time(path, error).time_since_epoch().count())};
}

std::string outcome_of(const IncludeSearch& search) {
  std::string found;
  const auto try_path = [&found](const std::string& path) {
    if (std::error_code error; std::filesystem::is_regular_file(path, error))
      found += fmt::format("{}\n{}\n", path, canonical_path(path));
  };
  // Listing a folder once is far quicker than trying thousands of names in it.
  std::map<std::string, std::vector<std::string_view>> by_first_part;
  for (const std::string& name : search.names) {
    if (name.starts_with('/')) try_path(name);
    by_first_part[lowercase(name.substr(0, name.find_first_of("/\\")))].push_back(name);
  }
  for (const std::string& folder : search.folders) {
    for (const std::string& entry : lowercase_entries_of(folder)) {
      const auto names = by_first_part.find(entry);
      if (names == by_first_part.end()) continue;
      for (const std::string_view name : names->second) try_path(child_of(folder, with_forward_slashes(name)));
    }
  }
  FileStore files;
  ProjectIndex project{search.root, files};
  for (const std::string& name : search.guessed) found += join(project.ending_in(name), "\n") + "\n";
  return digest_of(found);
}

bool is_current(const HostResult& result) {
  return std::ranges::all_of(result.stamps,
                             [](const FileStamp& stamp) { return stamp.state == stamp_of(stamp.path).state; });
}

bool is_surely_current(const HostResult& result) {
  const auto has_same_text = [](const FileStamp& stamp) {
    return stamp.digest.empty() || read_bytes(stamp.path).transform(digest_of) == stamp.digest;
  };
  return result.search.is_complete && is_current(result) && std::ranges::all_of(result.stamps, has_same_text) &&
         outcome_of(result.search) == result.search.outcome;
}

}  // namespace core
