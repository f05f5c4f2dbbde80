// LSP's base protocol: a Content-Length header, an empty line, and that many bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace protocol {

inline constexpr std::size_t max_message_bytes = 128U << 20U;

std::string frame(std::string_view body);

/// No header can be part of JSON, so one that turns up in such a body shows that the body was cut short.
enum class Bodies : std::uint8_t { json, any_bytes };

/// Cuts a stream of bytes into bodies. After a bad header it says why, once, and looks for the next good one.
class FrameReader {
 public:
  using Frame = std::expected<std::string, std::string>;

  explicit FrameReader(Bodies bodies) : bodies_(bodies) {}

  void feed(std::string_view bytes) { buffer_ += bytes; }
  /// Empty until more bytes are fed.
  std::optional<Frame> next();

 private:
  std::optional<Frame> reject(std::string why);

  std::optional<std::size_t> header_in_body(std::size_t begin, std::size_t end);

  Bodies bodies_;
  std::string buffer_;
  std::size_t searched_ = 0;  // how far the body at the front is known to hold no header
  bool lost_ = false;
};

}  // namespace protocol
