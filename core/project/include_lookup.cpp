#include "core/project/include_lookup.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/text.hpp"

namespace core {
namespace fs = std::filesystem;

namespace {

/// The entry of `folder` that Windows would open for `name`, unless several differ only in letter case.
std::optional<fs::path> entry_ignoring_case(const fs::path& folder, const fs::path& name) {
  std::error_code error;
  if (fs::exists(folder / name, error)) return folder / name;
  const std::string wanted = lowercase(name.string());
  std::optional<fs::path> match;
  for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
       entry.increment(error)) {
    if (lowercase(entry->path().filename().string()) != wanted) continue;
    if (match) return std::nullopt;
    match = entry->path();
  }
  return match;
}

std::optional<fs::path> path_ignoring_case(fs::path folder, const fs::path& relative) {
  for (const fs::path& part : relative) {
    const std::optional<fs::path> entry = entry_ignoring_case(folder, part);
    if (!entry) return std::nullopt;
    folder = *entry;
  }
  return folder;
}

}  // namespace

std::optional<std::string> IncludeLookup::find(std::string_view name, const std::string& includer) const {
  std::string spelled{name};
  std::ranges::replace(spelled, '\\', '/');
  std::vector<fs::path> folders{fs::path{includer}.parent_path()};
  folders.insert(folders.end(), include_paths_.begin(), include_paths_.end());

  for (const fs::path& folder : folders) {
    std::string path = canonical_path(folder / spelled);
    if (files_->exists(path)) return path;
  }
  for (const fs::path& folder : folders) {
    const std::optional<fs::path> path = path_ignoring_case(folder, spelled);
    if (path && files_->exists(*path)) return canonical_path(*path);
  }
  return std::nullopt;
}

std::optional<std::string> IncludeLookup::find_module(std::string_view name,
                                                      const std::string& importer) const {
  std::string file{name};
  if (!file.ends_with(".slang")) file += ".slang";
  if (auto path = find(file, importer)) return path;
  std::ranges::replace(file, '_', '-');
  return find(file, importer);
}

}  // namespace core
