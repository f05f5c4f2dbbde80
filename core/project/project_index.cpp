#include "core/project/project_index.hpp"

#include <algorithm>
#include <filesystem>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/project/file_kind.hpp"

namespace core {
namespace {

std::string key_of(std::string_view path) { return lowercase(file_name_of(with_forward_slashes(path))); }

std::int64_t modification_time(const std::string& path) {
  std::error_code error;
  return std::filesystem::last_write_time(path, error).time_since_epoch().count();
}

/// The file that one line includes, or empty. This is far quicker than lexing, and may find too much.
std::string included_by_line(std::string_view line) {
  line = trim(line);
  if (line.starts_with("__include")) {
    std::string module{trim(line.substr(9, line.find(';') - 9))};
    std::erase(module, '"');
    if (module.ends_with(".slang")) return module;
    std::ranges::replace(module, '.', '/');
    return module + ".slang";
  }
  if (!line.starts_with('#') || !trim(line.substr(1)).starts_with("include")) return {};
  line.remove_prefix(line.find_first_of("\"<") + 1);
  return std::string{line.substr(0, line.find_first_of("\">"))};
}

/// All that can decide what a file includes.
std::string directives_in(const FileRef& file) {
  std::string directives;
  for (const std::string_view line : split(file ? file->text() : std::string_view{}, '\n')) {
    if (trim(line).starts_with('#') || trim(line).starts_with("__include")) directives.append(line) += '\n';
  }
  return directives;
}

}  // namespace

std::string include_key_of(std::string_view path) {
  std::string key = key_of(path);
  std::ranges::replace(key, '-', '_');
  return key;
}

const FolderListing& ProjectIndex::listing() {
  if (listing_) return *listing_;
  listing_ = list_folder(root_, root_, *files_);
  for (const std::string& folder : listing_->folders) watch(folder);
  return *listing_;
}

std::vector<std::string> ProjectIndex::ending_in(std::string_view tail) {
  std::vector<std::string> paths;
  const auto named = by_name().find(key_of(tail));
  if (named == by_name().end()) return paths;
  const std::string ending = "/" + lowercase(tail);
  for (const std::string& path : named->second) {
    if (lowercase(path).ends_with(ending)) add_unique(paths, canonical_path(path));
  }
  return paths;
}

std::vector<std::string> ProjectIndex::includers_of(const std::string& path) {
  std::vector<std::string> found;
  std::set<std::string> seen{path};
  for (std::vector<std::string> level{path}; !level.empty();) {
    std::vector<std::string> above;
    for (const std::string& included : level) {
      const auto direct = includers().find(include_key_of(included));
      if (direct == includers().end()) continue;
      std::ranges::copy_if(direct->second, std::back_inserter(above),
                           [&seen](const std::string& includer) { return seen.insert(includer).second; });
    }
    std::ranges::sort(above);
    std::ranges::stable_sort(above, std::greater{},
                             [&](const std::string& each) { return shared_depth(each, path); });
    found.append_range(above);
    level = std::move(above);
  }
  return found;
}

bool ProjectIndex::is_included(const std::string& path) { return includers().contains(include_key_of(path)); }

bool ProjectIndex::refresh() {
  const auto is_as_it_was = [](const auto& entry) { return modification_time(entry.first) == entry.second; };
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

void ProjectIndex::watch(const std::string& path) { modified_[path] = modification_time(path); }

const ProjectIndex::PathsByName& ProjectIndex::by_name() {
  if (by_name_) return *by_name_;
  by_name_.emplace();
  for (const std::string& path : listing().files) (*by_name_)[key_of(path)].push_back(path);
  return *by_name_;
}

const ProjectIndex::PathsByName& ProjectIndex::includers() {
  if (includers_) return *includers_;
  includers_.emplace();
  // From the shaders outwards, so that of a project's C++ headers only those that shaders share are read.
  std::vector<std::string> pending{std::from_range, by_name() | std::views::values | std::views::join |
                                                        std::views::filter(has_shader_extension)};
  while (!pending.empty()) {
    const std::string path = std::move(pending.back());
    pending.pop_back();
    if (modified_.contains(path)) continue;
    watch(path);
    const FileRef file = files_->load_if_present(path);
    if (!file) continue;
    scanned_[path] = {file, files_->overlays().contains(path)};
    for (const std::string_view line : split(file->text(), '\n')) {
      const std::string name = included_by_line(line);
      if (name.empty()) continue;
      std::vector<std::string>& known = (*includers_)[include_key_of(name)];
      const auto named = by_name().find(key_of(name));
      if (known.empty() && named != by_name().end()) pending.append_range(named->second);
      known.push_back(canonical_path(path));
    }
  }
  return *includers_;
}

}  // namespace core
