// On its way out: use Path's members.
#pragma once

#include "core/base/path.hpp"

#ifndef STRICT_PATHS
namespace core {

inline std::string canonical_path(const std::string& path) { return Path::canonical(path); }
inline std::string resolved_path(const Path& folder, std::string_view written) {
  return folder.resolve(written);
}
inline std::string parent_of(std::string_view path) { return Path::verbatim(path).parent(); }
inline std::string_view file_name_of(std::string_view path) { return path.substr(path.rfind('/') + 1); }
inline std::string child_of(std::string_view folder, std::string_view name) {
  return Path::verbatim(folder) / name;
}
inline std::optional<std::string_view> path_within(std::string_view folder, std::string_view path) {
  if (folder.ends_with('/')) folder.remove_suffix(1);
  if (!path.starts_with(folder) || !path.substr(folder.size()).starts_with('/')) return std::nullopt;
  return path.substr(folder.size() + 1);
}
inline std::string relative_path(const Path& folder, const Path& path) { return path.relative_to(folder); }

}  // namespace core
#endif
