#include "core/project/project_index.hpp"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"
#include "core/project/include_scan.hpp"

namespace core {
namespace {

std::string key_of(std::string_view path) { return lowercase(last_name_in(path)); }

/// All that can decide what a file includes.
std::string directives_in(const FileRef& file) {
  std::string directives;
  for (const std::string_view line : split(file ? file->text() : std::string_view{}, '\n')) {
    if (trim(line).starts_with('#') || trim(line).starts_with("__include")) directives.append(line) += '\n';
  }
  return directives;
}

}  // namespace

const FolderListing& ProjectIndex::listing() {
  if (listing_) return *listing_;
  listing_ = list_folder(root_, root_, *files_, has_shader_extension);
  for (const auto& [folder, version] : listing_->folders) {
    modified_[folder] = version;
    if (const Path rules = folder / ".gitignore"; disk::exists(rules)) watch(rules);
  }
  return *listing_;
}

std::vector<Path> ProjectIndex::ending_in(std::string_view tail) {
  std::vector<Path> paths;
  const auto named = by_name().find(key_of(tail));
  if (named == by_name().end()) return paths;
  const std::string ending = "/" + lowercase(tail);
  for (const Path& path : named->second) {
    if (lowercase(path.text()).ends_with(ending)) add_unique(paths, path.without_links());
  }
  return paths;
}

std::vector<Path> ProjectIndex::includers_of(const Path& path) { return readers_of(path, {&includers()}); }

std::vector<Path> ProjectIndex::importers_of(const Path& path) {
  return readers_of(path, {&includers(), &importers_});
}

std::vector<Path> ProjectIndex::readers_of(const Path& path, std::initializer_list<const PathsByName*> edges) {
  std::vector<Path> found;
  std::set<Path> seen{path};
  for (std::vector<Path> level{path}; !level.empty();) {
    std::vector<Path> above;
    for (const auto& [included, by_key] : std::views::cartesian_product(level, edges)) {
      const auto direct = by_key->find(include_key_of(included.name()));
      if (direct == by_key->end()) continue;
      std::ranges::copy_if(direct->second, std::back_inserter(above),
                           [&seen](const Path& includer) { return seen.insert(includer).second; });
    }
    std::ranges::sort(above);
    std::ranges::stable_sort(above, std::greater{}, [&](const Path& each) { return each.shared_depth(path); });
    found.append_range(above);
    level = std::move(above);
  }
  return found;
}

bool ProjectIndex::is_included(const Path& path) { return includers().contains(include_key_of(path.name())); }

bool ProjectIndex::refresh() {
  const auto is_as_it_was = [](const auto& entry) { return disk::version_of(entry.first) == entry.second; };
  const auto has_same_directives = [this](auto& entry) {
    auto& [path, scanned] = entry;
    const bool is_open = files_->overlays().contains(path);
    if (!std::exchange(scanned.was_open, is_open) && !is_open) return true;
    const FileRef before = std::exchange(scanned.file, files_->load_if_present(path));
    return before == scanned.file || directives_in(before) == directives_in(scanned.file);
  };
  if (std::ranges::all_of(modified_, is_as_it_was) && std::ranges::all_of(scanned_, has_same_directives))
    return false;
  *this = ProjectIndex{root_, *files_};
  return true;
}

void ProjectIndex::watch(const Path& path) { modified_[path] = disk::version_of(path); }

const ProjectIndex::PathsByName& ProjectIndex::by_name() {
  if (by_name_) return *by_name_;
  by_name_.emplace();
  for (const Path& path : listing().files) (*by_name_)[key_of(path.name())].push_back(path);
  return *by_name_;
}

const ProjectIndex::PathsByName& ProjectIndex::includers() {
  if (includers_) return *includers_;
  includers_.emplace();
  // From the shaders outwards, so that of a project's C++ headers only those that shaders share are read.
  std::vector<Path> pending{std::from_range, by_name() | std::views::values | std::views::join |
                                                 std::views::filter(has_shader_extension)};
  while (!pending.empty()) {
    const Path path = std::move(pending.back());
    pending.pop_back();
    if (modified_.contains(path)) continue;
    watch(path);
    const FileRef file = files_->load_if_present(path);
    if (!file) continue;
    scanned_[path] = {file, files_->overlays().contains(path)};
    for (const auto& [name, is_part] : scan_includes(file->text())) {
      if (name.empty()) continue;
      if (!is_part) {
        importers_[include_key_of(name)].push_back(path.without_links());
        continue;
      }
      std::vector<Path>& known = (*includers_)[include_key_of(name)];
      const auto named = by_name().find(key_of(name));
      if (known.empty() && named != by_name().end()) pending.append_range(named->second);
      known.push_back(path.without_links());
    }
  }
  return *includers_;
}

}  // namespace core
