#include "protocol/positions.hpp"

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>

namespace protocol {

LineIndex::LineIndex(std::string_view text, PositionEncoding encoding) : text_(text), encoding_(encoding) {
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")))
      line_starts_.push_back(at + 1);
  }
}

LineIndex::Character LineIndex::character_at(std::size_t offset) const {
  namespace utf = boost::nowide::utf;
  const std::string_view rest = text_.substr(offset);
  const auto* next = rest.begin();
  const utf::code_point code = utf::utf_traits<char>::decode(next, rest.end());
  if (!utf::is_valid_codepoint(code)) return {};
  const auto bytes = static_cast<std::uint32_t>(next - rest.begin());
  const auto utf16_units = static_cast<std::uint32_t>(utf::utf_traits<char16_t>::width(code));
  return {bytes, encoding_ == PositionEncoding::utf8 ? bytes : utf16_units};
}

std::size_t LineIndex::offset_of(Position position) const {
  if (position.line >= line_starts_.size()) return text_.size();
  std::size_t offset = line_starts_[position.line];
  for (std::uint32_t units = 0; units < position.character && offset < text_.size();) {
    if (text_[offset] == '\n' || text_[offset] == '\r') break;
    const Character character = character_at(offset);
    offset += character.bytes;
    units += character.units;
  }
  return offset;
}

Position LineIndex::position_of(std::size_t offset) const {
  const auto line = std::ranges::upper_bound(line_starts_, offset) - 1;
  Position position{.line = static_cast<std::uint32_t>(line - line_starts_.begin())};
  for (std::size_t at = *line; at < std::min(offset, text_.size());) {
    const Character character = character_at(at);
    at += character.bytes;
    position.character += character.units;
  }
  return position;
}

}  // namespace protocol
