// Windows signs in to any server that a UNC path names, and so tells it the user's name and a hash of their
// password. A project must not choose that server, so a path is opened only on one that the user has named.
// Other systems have no such paths. posix/ and windows/ implement it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/path.hpp"

namespace core::file_servers {

/// The server of a path that comes from the user or the system may be reached from now on, also by the
/// processes that we start.
void allow(std::string_view written);

/// Their names. It changes when one is added.
std::string allowed();

/// Why `path` is not opened, and how to allow it.
std::optional<std::string> refusal_of(const Path& path);

}  // namespace core::file_servers
