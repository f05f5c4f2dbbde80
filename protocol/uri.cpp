#include "protocol/uri.hpp"

#include <fmt/format.h>
#include <cctype>
#include <charconv>

namespace protocol {

std::optional<std::string> path_of_uri(std::string_view uri) {
  if (!uri.starts_with("file:")) return std::nullopt;
  uri.remove_prefix(5);
  if (uri.starts_with("//")) uri.remove_prefix(std::min(uri.find('/', 2), uri.size()));

  std::string path;
  while (!uri.empty()) {
    unsigned char byte = 0;
    const bool is_escape = uri.size() >= 3 && uri[0] == '%' &&
                           std::from_chars(uri.begin() + 1, uri.begin() + 3, byte, 16).ptr == uri.begin() + 3;
    path += is_escape ? static_cast<char>(byte) : uri[0];
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return path;
}

std::string uri_of_path(std::string_view path) {
  std::string uri = "file://";
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0 || std::string_view{"/-._~"}.contains(c)) {
      uri += c;
    } else {
      uri += fmt::format("%{:02X}", byte);
    }
  }
  return uri;
}

}  // namespace protocol
