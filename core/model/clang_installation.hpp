#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace core {

/// A libclang that has been loaded for good, and where its system keeps headers.
struct ClangInstallation {
  Path library;
  std::function<void*(const std::string& name)> find_symbol;  // null for one that it lacks
  std::vector<Path> release_folders;  // each may hold releases of clang's own headers; the likeliest first
  std::vector<Path>
      include_folders;  // the system's and the environment's, which may be relative, as clang has them
  std::string target;  // whose rules of layout hold, unless the flags name another; empty for the library's own
};

/// Loads the one at `chosen`, or when that is empty, the first that is installed.
using ClangLoader = Result<ClangInstallation> (*)(const std::string& chosen);

}  // namespace core
