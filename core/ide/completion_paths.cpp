#include "core/ide/completion_paths.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/source/disk.hpp"

namespace core {
namespace {

/// Where `folder`, as it is written, may be. The folders that other includes were found in by a guess count
/// too.
std::vector<Path> folders_named(std::string_view folder, const Unit& unit) {
  SearchPaths search = unit.search;
  for (const IncludeEdge& edge : unit.declarations->sources.includes) {
    if (std::optional<Path> guessed = edge.guessed_folder()) add_unique(search.folders, std::move(*guessed));
  }
  FileStore unused;
  return IncludeLookup{unused, std::move(search)}.places_for(folder, unit.file->path(), {});
}

/// Empty when the entry cannot be named there.
std::string label_of_entry(const disk::Entry& entry, const Unit& unit, Site site, bool is_dotted) {
  const auto breaks_name = [](char letter) {
    return letter == '"' || letter == '>' || (letter >= 0 && letter < ' ');
  };
  std::string name{entry.path.name()};
  if (name.starts_with('.') || std::ranges::any_of(name, breaks_name) || entry.path == unit.file->path())
    return {};
  if (entry.is_file) {
    const bool suits =
        site == Site::import_path
            ? std::ranges::contains(info_of(unit.language()).files.extensions, entry.path.extension())
            : has_shader_extension(entry.path) || has_header_extension(entry.path);
    if (!suits) return {};
  }
  if (!is_dotted) return entry.is_file ? name : name + '/';
  if (entry.is_file) name = entry.path.stem();
  std::ranges::replace(name, '-', '_');
  return name.find_first_of(". ") == std::string::npos ? name : "";
}

}  // namespace

PathCandidates path_candidates(const Unit& unit, const Cursor& cursor, Site site) {
  const bool is_dotted = site == Site::import_path && !cursor.string_start;
  PathCandidates found{cursor.typed};
  std::string folder;
  if (is_dotted) {
    for (std::size_t steps = 1; cursor.back(steps).is("."); steps += 2)
      folder.insert(0, "/").insert(0, cursor.back(steps + 1).text);
  } else {
    found.typed.begin = cursor.string_start ? *cursor.string_start : cursor.directive[2].range.end;
    const std::string_view path = found.typed.text();
    folder = path.substr(0, path.size() - last_name_in(path).size());
    found.typed.begin += folder.size();
  }

  const auto add = [&found](std::string label, CompletionKind kind, CompletionReach reach) {
    if (!label.empty() && match_of(found.typed.text(), label) != PrefixMatch::none)
      found.candidates.push_back({std::move(label), kind, reach});
  };
  for (const Path& place : folders_named(folder, unit)) {
    for (const disk::Entry& entry : disk::list(place).entries) {
      // What has a `main` is seldom included.
      const bool is_likely = site == Site::import_path || has_header_extension(entry.path);
      add(label_of_entry(entry, unit, site, is_dotted),
          entry.is_file ? CompletionKind::file : CompletionKind::folder,
          is_likely ? CompletionReach::own_file : CompletionReach::included);
    }
  }
  for (const VirtualRoot& root : unit.search.virtual_roots) {
    if (!is_dotted && root.prefix.size() > folder.size() && root.prefix.starts_with(folder))
      add(root.prefix.substr(folder.size()) + (root.prefix.ends_with('/') ? "" : "/"), CompletionKind::folder,
          CompletionReach::included);
  }
  return found;
}

}  // namespace core
