#include "core/source/source_file.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {

SourceFile::SourceFile(Path path, std::string text) : path_(std::move(path)), text_(std::move(text)) {
  line_starts_.push_back(text_.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
  for (SourceOffset at = 0; at < text_.size(); ++at) {
    const bool ends_line = text_[at] == '\n' || (text_[at] == '\r' && text_[at + 1] != '\n');
    if (ends_line) line_starts_.push_back(at + 1);
  }
}

SourceOffset SourceFile::line_start(std::uint32_t line) const {
  return line_starts_[std::clamp<std::size_t>(line, 1, line_starts_.size()) - 1];
}

std::string_view SourceFile::line_text(std::uint32_t line) const {
  const std::string_view rest = std::string_view{text_}.substr(line_start(line));
  return rest.substr(0, rest.find_first_of("\r\n"));
}

std::uint32_t SourceFile::line_of(SourceOffset offset) const {
  const auto lines_begun = std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin();
  return std::max(static_cast<std::uint32_t>(lines_begun), 1U);
}

LineColumn SourceFile::position_of(SourceOffset offset) const {
  const std::uint32_t line = line_of(offset);
  const SourceOffset start = std::min(line_start(line), offset);
  const std::size_t before = count_characters(std::string_view{text_}.substr(start, offset - start));
  return {.line = line, .column = static_cast<std::uint32_t>(before) + 1};
}

}  // namespace core
