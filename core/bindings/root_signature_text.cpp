#include "core/bindings/root_signature_text.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/text.hpp"

namespace core {
namespace {

bool is_in_word(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || byte >= 0x80 || std::string_view{"_.+-"}.contains(c);
}

}  // namespace

std::vector<RootWord> root_words(Tokens strings, const Declarations& source, const SourceRange& fallback) {
  std::vector<RootWord> words;
  bool is_open = false;  // a word can go on in the next literal, as in "t" "3"
  for (const Token& literal : strings) {
    const std::string_view text = literal.text;
    const SourceRange spelled = spelling_of(literal, source);
    const bool is_quoted = literal.kind == TokenKind::string;
    const std::size_t end = text.size() - (text.size() > 1 && text.ends_with('"') ? 1 : 0);
    if (!is_quoted && literal.after_space) is_open = false;
    for (std::size_t at = is_quoted ? 1 : 0; at < end; ++at) {
      const char c = text[at];
      const auto offset = static_cast<SourceOffset>(spelled.begin + at);
      SourceRange range = literal.range ? literal.range : fallback;
      if (spelled) range = {spelled.file, offset, offset + 1};
      if (std::exchange(is_open, is_in_word(c)) && is_open) {
        words.back().text += c;
        if (words.back().range.end == range.begin) words.back().range = covering(words.back().range, range);
      } else if (c == '\\') {
        ++at;
      } else if (c != ' ' && c != '\t') {
        words.push_back({std::string{c}, range});
      }
    }
  }
  words.push_back({"", words.empty() ? fallback : words.back().range});
  return words;
}

}  // namespace core
