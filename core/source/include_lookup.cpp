#include "core/source/include_lookup.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/file_servers.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

/// Unreal's `/Engine/...` and Unity's `Packages/...` start with names that no folder has.
bool is_virtual(std::string_view name) { return name.starts_with('/') || name.starts_with("Packages/"); }

/// What follows the folders in `prefix`, in any letter case.
std::optional<std::string_view> after_prefix(std::string_view name, std::string_view prefix) {
  if (prefix.ends_with('/')) prefix.remove_suffix(1);
  if (!lowercase(name).starts_with(lowercase(prefix) + '/')) return std::nullopt;
  return name.substr(prefix.size() + 1);
}

std::string with_hyphens(std::string_view name) {
  std::string changed{name};
  std::ranges::replace(changed, '_', '-');
  return changed;
}

}  // namespace

IncludeLookup::Answer IncludeLookup::locate(std::string_view name, const Path& includer,
                                            const IncludeContext& context) const {
  const std::string spelled = with_forward_slashes(trim(name));
  if (std::optional<Path> path = by_settings(spelled, includer, context)) return {std::move(*path)};
  return guess(spelled, includer);
}

IncludeLookup::Answer IncludeLookup::locate_module(std::string_view name, const Path& importer) const {
  Answer as_written = locate(name, importer);
  if ((!as_written.path.empty() && !as_written.is_guess) || !name.contains('_')) return as_written;
  Answer hyphenated = locate(with_hyphens(name), importer);
  const bool is_better = !hyphenated.path.empty() && (as_written.path.empty() || !hyphenated.is_guess);
  return is_better ? hyphenated : as_written;
}

std::optional<Path> IncludeLookup::find(std::string_view name, const Path& includer) const {
  Path path = locate(name, includer).path;
  return path.empty() ? std::nullopt : std::optional{std::move(path)};
}

bool IncludeLookup::is_shadowed(const Path& path, std::string_view name, const Path& includer,
                                const IncludeContext& context) const {
  const std::string spelled = with_forward_slashes(trim(name));
  for (const Path& folder : folders_for(includer, context)) {
    const Path candidate = folder / spelled;
    if (candidate == path) return false;
    if (files_->exists(candidate)) return locate(name, includer, context).path != path;
  }
  return false;
}

std::vector<Path> IncludeLookup::places_for(std::string_view name, const Path& includer,
                                            const IncludeContext& context) const {
  const std::string spelled = with_forward_slashes(trim(name));
  std::vector<Path> places;
  for (const VirtualRoot& root : paths_.virtual_roots) {
    if (const auto rest = after_prefix(spelled, root.prefix)) places.push_back(root.folder.joined(*rest));
  }
  for (const Path& folder : folders_for(includer, context)) places.push_back(folder.joined(spelled));
  return places;
}

std::vector<Path> IncludeLookup::folders_for(const Path& includer, const IncludeContext& context) const {
  std::vector<Path> folders{includer.parent()};
  folders.append_range(context.outer_folders);
  folders.insert(context.is_angled ? folders.begin() : folders.end(), paths_.folders.begin(),
                 paths_.folders.end());
  return folders;
}

std::string IncludeLookup::explain(std::string_view name, const Answer& answer) const {
  for (const Path& place : answer.rivals.empty() ? places_for(name, Path{}, {}) : std::vector<Path>{}) {
    if (const auto refusal = file_servers::refusal_of(place))
      return fmt::format("cannot find '{}', and did not look at {}: {}", name, place, *refusal);
  }
  const std::string_view cure = is_virtual(name)
                                    ? R"(map its first folders in "virtualRoots" in shadelens.json)"
                                    : R"(add its folder to "includePaths" in shadelens.json, or pass -I)";
  if (answer.rivals.empty()) return fmt::format("cannot find '{}': {}", name, cure);
  std::vector<std::string> places;
  for (const Path& path : answer.rivals) places.push_back(path.relative_to(project_->root()));
  return fmt::format("'{}' could be any of {}: choose one and {}", name, join_some(places, 4), cure);
}

std::optional<Path> IncludeLookup::in_folders(const std::vector<Path>& folders, const std::string& name) const {
  for (const Path& folder : folders) {
    Path path = folder.follow(name);
    if (files_->exists(path)) return path;
  }
  for (const Path& folder : folders) {
    std::optional<Path> path = folder.find_entry(name);
    if (path && files_->exists(*path)) return path;
  }
  return std::nullopt;
}

std::optional<Path> IncludeLookup::by_settings(const std::string& name, const Path& includer,
                                               const IncludeContext& context) const {
  for (const VirtualRoot& root : paths_.virtual_roots) {
    const std::optional<std::string_view> rest = after_prefix(name, root.prefix);
    if (!rest) continue;
    if (auto path = in_folders({root.folder}, std::string{*rest})) return path;
  }
  return in_folders(folders_for(includer, context), name);
}

IncludeLookup::Answer IncludeLookup::guess(const std::string& name, const Path& includer) const {
  // Slang gets a module with its headers pasted in, so the includer may not be the one that the reader saw.
  const GuessedInclude* known = nullptr;
  for (const GuessedInclude& each : paths_.guesses) {
    const bool is_same = with_hyphens(with_forward_slashes(trim(each.name))) == with_hyphens(name);
    if (is_same && (known == nullptr || each.includer == includer)) known = &each;
  }
  if (known != nullptr) return {.path = known->path, .is_guess = true};
  if (project_ == nullptr) return {};

  // The commonest include path is a folder above the file.
  std::vector<Path> above;
  for (Path at = includer.parent(); at != project_->root() && at.within(project_->root());)
    above.push_back(at = at.parent());
  if (std::optional<Path> path = in_folders(above, name)) return {.path = std::move(*path), .is_guess = true};

  std::string tail = joined_text("", name);
  tail.erase(0, tail.find_first_not_of('/'));
  std::vector<Path> candidates = project_->ending_in(tail);
  // A bare file name would say too little about a file of an engine that may not be here at all.
  while (candidates.empty() && is_virtual(name) && std::ranges::count(tail, '/') > 1) {
    tail.erase(0, tail.find('/') + 1);
    candidates = project_->ending_in(tail);
  }
  std::erase(candidates, includer);
  return nearest(std::move(candidates), includer);
}

IncludeLookup::Answer IncludeLookup::nearest(std::vector<Path> candidates, const Path& includer) const {
  if (candidates.empty()) return {};
  const auto closeness = [&includer](const Path& path) { return path.shared_depth(includer); };
  const std::size_t best = closeness(std::ranges::max(candidates, {}, closeness));
  std::erase_if(candidates, [&](const Path& path) { return closeness(path) < best; });

  const FileRef first = files_->load_if_present(candidates.front());
  const auto is_a_copy = [&](const Path& path) {
    const FileRef file = files_->load_if_present(path);
    return file == first || (file && first && file->text() == first->text());
  };
  if (std::ranges::all_of(candidates, is_a_copy)) return {.path = candidates.front(), .is_guess = true};
  return {.rivals = std::move(candidates)};
}

}  // namespace core
