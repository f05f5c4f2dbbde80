// What the environment's variables say about where things are.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/path.hpp"
#include "core/base/result.hpp"

namespace server::platform {

std::optional<std::string> variable(const char* name);
/// The entries of one such as PATH.
std::vector<std::string> list_in_variable(const char* name);
/// Empty unless it is absolute.
std::optional<core::Path> folder_in_variable(const char* name);

/// `name` itself if it has a slash, and else the first on PATH. Relative folders on PATH are passed over, since
/// they would let a project supply the program. Links are not followed: a program may go by its name.
core::Result<core::Path> find_program(const std::string& name);

}  // namespace server::platform
