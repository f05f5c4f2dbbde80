#include "protocol/positions.hpp"

#include <algorithm>
#include <boost/nowide/utf/utf.hpp>

namespace protocol {

LineIndex::LineIndex(std::string_view text, PositionEncoding encoding) : text_(text), encoding_(encoding) {
  std::size_t surplus = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '\n' || (text[at] == '\r' && !text.substr(at).starts_with("\r\n")))
      line_starts_.push_back(at + 1);
    if (static_cast<unsigned char>(text[at]) < 0x80) continue;
    const auto [bytes, units] = character_at(at);
    surplus += bytes - units;
    if (bytes > 1) wide_.push_back({at, bytes, surplus});
    at += bytes - 1;
  }
}

LineIndex::Character LineIndex::character_at(std::size_t offset) const {
  namespace utf = boost::nowide::utf;
  const std::string_view rest = text_.substr(offset);
  auto next = rest.begin();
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

/// An offset within a character counts as its end.
std::size_t LineIndex::units_before(std::size_t offset) const {
  const auto next = std::ranges::lower_bound(wide_, offset, {}, &Wide::offset);
  if (next == wide_.begin()) return offset;
  const Wide& last = *std::prev(next);
  return std::max(offset, last.offset + last.bytes) - last.surplus;
}

Position LineIndex::position_of(std::size_t offset) const {
  const auto line = std::ranges::upper_bound(line_starts_, offset) - 1;
  const std::size_t units = units_before(std::min(offset, text_.size())) - units_before(*line);
  return {static_cast<std::uint32_t>(line - line_starts_.begin()), static_cast<std::uint32_t>(units)};
}

}  // namespace protocol
