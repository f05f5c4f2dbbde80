#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace protocol {

/// Empty for any scheme but `file`.
std::optional<std::string> path_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

}  // namespace protocol
