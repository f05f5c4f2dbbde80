#pragma once

#include <fmt/format.h>
#include <string>

namespace tests {

/// The same folder, through its drive's administrative share.
inline std::string as_unc(const std::string& path) {
  return fmt::format("//localhost/{}${}", path[0], path.substr(2));
}

}  // namespace tests
