#include "core/source/paths.hpp"

#include <algorithm>
#include <filesystem>

#include "core/base/text.hpp"

namespace core {

namespace fs = std::filesystem;

namespace {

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

}  // namespace

std::string canonical_path(const std::string& path) {
  std::error_code error;
  const fs::path absolute = fs::absolute(path, error);
  const fs::path resolved = fs::weakly_canonical(absolute, error);
  std::string text = error ? absolute.lexically_normal() : resolved;
  if (text.size() > 1 && text.ends_with('/')) text.pop_back();
  return text;
}

std::optional<std::string> existing_path(const std::string& folder, std::string_view written) {
  fs::path found = folder;
  for (const fs::path& part : fs::path{with_forward_slashes(written)}) {
    const std::optional<fs::path> entry = entry_ignoring_case(found, part);
    if (!entry) return std::nullopt;
    found = *entry;
  }
  return canonical_path(found);
}

std::string resolved_path(const std::string& folder, std::string_view written) {
  if (std::optional<std::string> path = existing_path(folder, written)) return *path;
  return canonical_path(fs::path{folder} / with_forward_slashes(written));
}

std::string with_forward_slashes(std::string_view written) {
  std::string path{written};
  std::ranges::replace(path, '\\', '/');
  return path;
}

std::string parent_of(std::string_view path) {
  return std::string{path.substr(0, std::max<std::size_t>(path.rfind('/'), 1))};
}

std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string child_of(std::string_view folder, std::string_view name) {
  return std::string{folder}.append(folder.ends_with('/') ? "" : "/").append(name);
}

std::optional<std::string_view> path_within(std::string_view folder, std::string_view path) {
  if (folder.ends_with('/')) folder.remove_suffix(1);
  if (!path.starts_with(folder) || !path.substr(folder.size()).starts_with('/')) return std::nullopt;
  return path.substr(folder.size() + 1);
}

std::string relative_path(const std::string& folder, const std::string& path) {
  return fs::path{path}.lexically_proximate(folder);
}

std::size_t shared_depth(std::string_view path, std::string_view other) {
  return static_cast<std::size_t>(std::count(path.begin(), std::ranges::mismatch(path, other).in1, '/'));
}

}  // namespace core
