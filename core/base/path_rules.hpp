// What differs between systems in the spelling of a path. posix/ and windows/ implement it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/base/path.hpp"

namespace core::path_rules {

/// Letter case does not count, and a backslash separates names and so escapes nothing in a command.
bool are_windows();

/// With `/` for whatever separates names.
std::string with_one_separator(std::string_view written);

/// The bytes of `/`, `C:/` or `//server/share/` at the start; 0 for a relative path.
std::size_t root_size(std::string_view written);

/// Two spellings are the same Path when this gives the same for both. It keeps each byte's position.
std::string identity_of(std::string_view text);

/// Absolute, with the links in the part that exists followed.
std::string resolved(std::string_view written);

/// For `Path::find_entry`. `names` has forward slashes.
std::optional<Path> entry_ignoring_case(const Path& folder, const std::string& names);

}  // namespace core::path_rules
