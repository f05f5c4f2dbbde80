#include "core/host/stamps.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/digest.hpp"
#include "core/base/text.hpp"
#include "core/project/project_index.hpp"
#include "core/source/encoding.hpp"
#include "core/source/file_store.hpp"

namespace core {

FileStamp stamp_of(const Path& path) {
  const disk::Version version = disk::version_of(path);
  return {path, version.size ? fmt::format("{} {}", *version.size, version.modified) : "absent"};
}

bool is_current(const HostResult& result) {
  return std::ranges::all_of(result.stamps,
                             [](const FileStamp& stamp) { return stamp.state == stamp_of(stamp.path).state; });
}

const std::vector<Path>& DiskSurvey::files_named(const Path& root, const std::string& name) {
  const auto [project, is_new] = projects_.try_emplace(root);
  if (is_new) {
    FileStore files;
    ProjectIndex index{root, files};
    for (const Path& path : index.listing().files) {
      project->second[lowercase(path.name())].push_back(path);
      project->second["*." + path.extension()].push_back(path);
    }
  }
  return project->second[lowercase(name)];
}

/// With the names that lead out of it.
const std::set<std::string>& DiskSurvey::lowercase_entries_of(const Path& folder) {
  const auto [known, is_new] = entries_.try_emplace(folder);
  if (is_new) {
    known->second = {".", ".."};
    for (const disk::Entry& entry : disk::list(folder).entries)
      known->second.insert(lowercase(entry.path.name()));
  }
  return known->second;
}

/// Empty for all but a file.
const std::string& DiskSurvey::destination_of(const Path& path) {
  const auto [known, is_new] = destinations_.try_emplace(path);
  if (is_new && disk::is_file(path)) known->second = fmt::format("{}\n{}\n", path, path.without_links());
  return known->second;
}

std::string DiskSurvey::outcome_of(const IncludeSearch& search) {
  std::string found;
  // Listing a folder once is far quicker than trying thousands of names in it.
  std::map<std::string, std::vector<std::string_view>> by_first_part;
  for (const std::string& name : search.names) {
    if (is_absolute(name)) found += destination_of(Path::verbatim(name));
    by_first_part[lowercase(name.substr(0, name.find_first_of("/\\")))].push_back(name);
  }
  for (const Path& folder : search.folders) {
    const std::set<std::string>& entries = lowercase_entries_of(folder);
    for (const auto& [first_part, names] : by_first_part) {
      if (!entries.contains(first_part)) continue;
      for (const std::string_view name : names) found += destination_of(folder / with_forward_slashes(name));
    }
  }
  for (const std::string& name : search.guessed) {
    for (const Path& path : files_named(search.root, name)) found += destination_of(path);
  }
  return found.empty() ? "" : digest_of(found);
}

bool DiskSurvey::has_same_text(const FileStamp& stamp) {
  if (stamp.digest.empty()) return true;
  FileStamp& known = texts_[stamp.path];
  if (known.state != stamp.state) {
    known.state = stamp.state;
    known.digest = read_bytes(stamp.path).transform(text_of_bytes).transform(digest_of).value_or("");
  }
  return known.digest == stamp.digest;
}

bool DiskSurvey::confirms(const HostResult& result) {
  return result.search.is_complete &&
         std::ranges::all_of(result.stamps, [this](const FileStamp& stamp) { return has_same_text(stamp); }) &&
         outcome_of(result.search) == result.search.outcome;
}

}  // namespace core
