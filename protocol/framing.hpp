// LSP's base protocol: a Content-Length header, an empty line, and that many bytes.
#pragma once

#include <cstddef>
#include <expected>
#include <optional>
#include <string>
#include <string_view>

namespace protocol {

inline constexpr std::size_t max_message_bytes = 128U << 20U;

std::string frame(std::string_view body);

/// Cuts a stream of bytes into bodies. After a bad header it says why, once, and looks for the next good one.
class FrameReader {
 public:
  using Frame = std::expected<std::string, std::string>;

  void feed(std::string_view bytes) { buffer_ += bytes; }
  /// Empty until more bytes are fed.
  std::optional<Frame> next();

 private:
  std::optional<Frame> reject(std::string why);

  std::string buffer_;
  bool lost_ = false;
};

}  // namespace protocol
