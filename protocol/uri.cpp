#include "protocol/uri.hpp"

#include <fmt/format.h>
#include <cctype>
#include <charconv>

namespace protocol {
namespace {

std::string without_escapes(std::string_view text) {
  std::string plain;
  while (!text.empty()) {
    unsigned char byte = 0;
    const bool is_escape = text.size() >= 3 && text[0] == '%' &&
                           std::from_chars(&text[1], &text[1] + 2, byte, 16).ptr == &text[1] + 2;
    plain += is_escape ? static_cast<char>(byte) : text[0];
    text.remove_prefix(is_escape ? 3 : 1);
  }
  return plain;
}

bool starts_with_drive(std::string_view path) {
  return path.size() >= 2 && path[1] == ':' && std::isalpha(static_cast<unsigned char>(path[0])) != 0;
}

}  // namespace

std::optional<std::string> path_of_uri(std::string_view uri, PathStyle style) {
  if (!uri.starts_with("file:")) return std::nullopt;
  uri.remove_prefix(5);
  const std::size_t path_start = uri.starts_with("//") ? std::min(uri.find('/', 2), uri.size()) : 0;
  const std::string host = path_start > 0 ? without_escapes(uri.substr(2, path_start - 2)) : "";
  std::string path = without_escapes(uri.substr(path_start));
  if (style == PathStyle::posix) return path;
  // RFC 8089, appendix E.
  if (starts_with_drive(host)) return host + path;
  if (path.starts_with('/') && starts_with_drive(path.substr(1))) return path.substr(1);
  return host.empty() ? path : "//" + host + path;
}

std::string uri_of_path(std::string_view path) {
  std::string uri = path.starts_with("//") ? "file:" : "file://";
  if (starts_with_drive(path)) {
    uri.append("/").append(path.substr(0, 2));
    path.remove_prefix(2);
  }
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
