#pragma once

#include <string_view>

namespace core {

/// Whether one name of a path fits `pattern`, as POSIX has it: `*`, `?`, `[a-z]`, `[!a]` and `[[:digit:]]`, and
/// a backslash before a character that stands for itself. It goes by bytes, and knows the case of ASCII only.
bool matches_wildcard(std::string_view pattern, std::string_view name, bool ignores_case);

}  // namespace core
