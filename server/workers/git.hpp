#pragma once

#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace server {

/// Asks the git on PATH. It is a `core::TrackedFileLister`.
core::Result<std::vector<std::string>> list_tracked_files(const core::Path& repository);

}  // namespace server
