#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace protocol {

enum class PositionEncoding : std::uint8_t { utf8, utf16 };

/// Both start at 0. `character` counts the code units of the encoding.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t character = 0;

  auto operator<=>(const Position&) const = default;
};

/// Converts between byte offsets and positions in a text, which must outlive it. The position of an offset is
/// found by a search, however long its line is.
class LineIndex {
 public:
  LineIndex(std::string_view text, PositionEncoding encoding);

  /// A position past the end of its line, or of the text, means that end.
  [[nodiscard]] std::size_t offset_of(Position position) const;
  [[nodiscard]] Position position_of(std::size_t offset) const;

 private:
  struct Character {
    std::size_t bytes = 1;
    std::uint32_t units = 1;
  };
  /// A character of several bytes.
  struct Wide {
    std::size_t offset = 0;
    std::size_t bytes = 0;
    std::size_t surplus = 0;  // of bytes over units, from the start of the text to its end
  };
  [[nodiscard]] Character character_at(std::size_t offset) const;
  [[nodiscard]] std::size_t units_before(std::size_t offset) const;

  std::string_view text_;
  PositionEncoding encoding_;
  std::vector<std::size_t> line_starts_{0};
  std::vector<Wide> wide_;
};

}  // namespace protocol
