// Where this system keeps things, and what it calls them. posix/ and windows/ implement it.
#pragma once

#include <optional>
#include <vector>

#include "core/base/path.hpp"

namespace server::platform {

/// Between the entries of a variable such as PATH.
char list_separator();

/// The file that `path` names as a program, if it can be run.
std::optional<core::Path> executable_at(const core::Path& path);

/// Where the user's programs keep what they can make again.
std::optional<core::Path> user_cache_folder();

/// The libraries beside the executable, which this system would load before any others.
std::vector<core::Path> own_libraries();
/// Keeps a library that is loaded by name from coming from the project's folder, and lets it be one of those.
void prefer_own_libraries();

}  // namespace server::platform
