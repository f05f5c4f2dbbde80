#include "protocol/framing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <charconv>

namespace protocol {
namespace {

constexpr std::string_view length_field = "content-length:";
constexpr std::string_view header_end = "\r\n\r\n";
constexpr std::size_t max_header_bytes = 4096;
constexpr std::size_t max_field_bytes = 32;  // of a length field with its number

std::size_t find_length_field(std::string_view text) {
  const auto found =
      std::ranges::search(text, length_field, {}, [](unsigned char c) { return std::tolower(c); });
  return found.empty() ? std::string_view::npos : static_cast<std::size_t>(found.begin() - text.begin());
}

}  // namespace

std::string frame(std::string_view body) {
  return fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
}

std::optional<FrameReader::Frame> FrameReader::next() {
  if (lost_) {
    const std::size_t field = find_length_field(buffer_);
    lost_ = field == std::string_view::npos;
    // The end of the buffer may be the start of the field.
    buffer_.erase(0, lost_ ? buffer_.size() - std::min(buffer_.size(), length_field.size()) : field);
    if (lost_) return std::nullopt;
  }

  const std::string_view start = std::string_view{buffer_}.substr(0, max_header_bytes);
  const std::size_t header_size = start.find(header_end);
  if (header_size == std::string_view::npos) {
    return start.size() < max_header_bytes ? std::nullopt : reject("a message header does not end");
  }
  const std::size_t field = find_length_field(start.substr(0, header_size));
  if (field == std::string_view::npos) return reject("a message has no Content-Length header");

  std::string_view digits = start.substr(field + length_field.size());
  digits.remove_prefix(digits.find_first_not_of(' '));
  std::size_t length = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), length);
  if (error != std::errc{} || *end != '\r' || length > max_message_bytes) {
    buffer_.erase(0, field);
    return reject(
        fmt::format("Content-Length is not a number of bytes up to {} MiB", max_message_bytes >> 20U));
  }

  const std::size_t body = header_size + header_end.size();
  if (const auto next = bodies_ == Bodies::json ? header_in_body(body, body + length) : std::nullopt) {
    buffer_.erase(0, *next - 1);
    return reject("a message is shorter than its Content-Length");
  }
  if (buffer_.size() < body + length) return std::nullopt;
  searched_ = 0;
  std::string message = buffer_.substr(body, length);
  buffer_.erase(0, body + length);
  return message;
}

std::optional<std::size_t> FrameReader::header_in_body(std::size_t begin, std::size_t end) {
  for (std::size_t from = std::max(begin, searched_);;) {
    // A header that begins in the body may end after it.
    const std::string_view window = std::string_view{buffer_}.substr(0, end + max_field_bytes);
    const std::size_t line_end = window.find('\r', from);
    searched_ = std::min(line_end, window.size());
    if (line_end == std::string_view::npos) return std::nullopt;
    const std::size_t first = std::max(begin, line_end - std::min(line_end, max_field_bytes));
    const std::string_view before = window.substr(first, line_end - first);
    const std::size_t field = find_length_field(before);
    if (field != std::string_view::npos && first + field < end && !before.substr(field).contains('"'))
      return first + field;
    from = line_end + 1;
  }
}

std::optional<FrameReader::Frame> FrameReader::reject(std::string why) {
  searched_ = 0;
  buffer_.erase(0, 1);
  lost_ = true;
  return std::unexpected(std::move(why));
}

}  // namespace protocol
