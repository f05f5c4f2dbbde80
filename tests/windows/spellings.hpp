#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <string>

namespace tests {

inline std::string with_backslashes(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return path;
}

/// The same folder, through its drive's administrative share.
inline std::string as_unc(const std::string& path) {
  return fmt::format("//localhost/{}${}", path[0], path.substr(2));
}

}  // namespace tests
