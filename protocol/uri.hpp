#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace protocol {

enum class PathStyle : std::uint8_t { posix, windows };
#ifdef _WIN32
inline constexpr PathStyle native_paths = PathStyle::windows;
#else
inline constexpr PathStyle native_paths = PathStyle::posix;
#endif

/// Empty for any scheme but `file`. On Windows it gives `c:/a` or `//server/share/a`.
std::optional<std::string> path_of_uri(std::string_view uri, PathStyle style = native_paths);
/// `path` is absolute, with forward slashes.
std::string uri_of_path(std::string_view path);

}  // namespace protocol
