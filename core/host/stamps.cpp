#include "core/host/stamps.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>
#include <set>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "core/project/project_index.hpp"
#include "core/source/encoding.hpp"
#include "core/source/file_store.hpp"

namespace core {
namespace {

/// With the names that lead out of it.
std::set<std::string> lowercase_entries_of(const Path& folder) {
  std::set<std::string> entries{".", ".."};
  for (const disk::Entry& entry : disk::list(folder).entries) entries.insert(lowercase(entry.path.name()));
  return entries;
}

}  // namespace

FileStamp stamp_of(const Path& path) {
  const disk::Version version = disk::version_of(path);
  return {path, version.size ? fmt::format("{} {}", *version.size, version.modified) : "absent"};
}

std::string outcome_of(const IncludeSearch& search) {
  std::string found;
  const auto try_path = [&found](const Path& path) {
    if (disk::is_file(path)) found += fmt::format("{}\n{}\n", path, path.without_links());
  };
  // Listing a folder once is far quicker than trying thousands of names in it.
  std::map<std::string, std::vector<std::string_view>> by_first_part;
  for (const std::string& name : search.names) {
    if (is_absolute(name)) try_path(Path::verbatim(name));
    by_first_part[lowercase(name.substr(0, name.find_first_of("/\\")))].push_back(name);
  }
  for (const Path& folder : search.folders) {
    for (const std::string& entry : lowercase_entries_of(folder)) {
      const auto names = by_first_part.find(entry);
      if (names == by_first_part.end()) continue;
      for (const std::string_view name : names->second) try_path(folder / with_forward_slashes(name));
    }
  }
  FileStore files;
  ProjectIndex project{search.root, files};
  for (const std::string& name : search.guessed) {
    for (const Path& path : project.ending_in(name)) found += fmt::format("{}\n", path);
    found += '\n';
  }
  return digest_of(found);
}

bool is_current(const HostResult& result) {
  return std::ranges::all_of(result.stamps,
                             [](const FileStamp& stamp) { return stamp.state == stamp_of(stamp.path).state; });
}

bool is_surely_current(const HostResult& result) {
  const auto has_same_text = [](const FileStamp& stamp) {
    return stamp.digest.empty() ||
           read_bytes(stamp.path).transform(text_of_bytes).transform(digest_of) == stamp.digest;
  };
  return result.search.is_complete && is_current(result) && std::ranges::all_of(result.stamps, has_same_text) &&
         outcome_of(result.search) == result.search.outcome;
}

}  // namespace core
