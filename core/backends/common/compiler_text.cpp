#include "core/backends/common/compiler_text.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/syntax/lexer.hpp"

namespace core {
namespace {

void overwrite(std::string& text, const SourceRange& range, std::string replacement) {
  replacement.resize(range.end - range.begin, ' ');
  text.replace(range.begin, replacement.size(), replacement);
}

/// The number and what follows it, if the directive of these words renumbers lines.
Tokens renumbering_in(Tokens words, LineMarkers markers) {
  if (words[0].is("line")) return words.subspan(1);
  return markers == LineMarkers::taken && words[0].kind == TokenKind::number ? words : Tokens{};
}

/// Blanks each `#line N`, and spells out `__LINE__` after one so that it keeps its value.
void remove_renumbering(std::string& text, const SourceFile& file, Tokens tokens, LineMarkers markers) {
  std::int64_t shift = 0;
  while (!tokens.empty()) {
    const Tokens line{tokens.begin(), std::ranges::find_if(tokens.subspan(1), &Token::starts_line)};
    tokens = tokens.subspan(line.size());
    const std::string_view directive = line.size() > 1 && line[0].is("#") ? line[1].text : "";
    const Tokens arguments = directive.empty() ? Tokens{} : renumbering_in(line.subspan(1), markers);
    const bool renumbers = !arguments.empty();
    const std::optional<std::uint32_t> number = renumbers ? parse_decimal(arguments[0].text) : std::nullopt;
    if (number) shift = std::int64_t{*number} - file.line_of(line.back().range.begin) - 1;
    for (const Token& token : line) {
      if (renumbers) {
        overwrite(text, token.range, "");
      } else if (shift != 0 && token.is("__LINE__") && directive != "define") {
        overwrite(text, token.range, std::to_string(file.line_of(token.range.begin) + shift));
      }
    }
  }
}

}  // namespace

std::string text_for_compiler(const SourceFile& file, LineMarkers markers) {
  std::string text = file.text();
  TextArena arena;
  const std::vector<Token> tokens = lex(file.text(), &file, arena);

  auto next = tokens.begin();
  for (std::size_t at = 0; at < text.size(); ++at) {
    while (next != tokens.end() && next->range.end <= at) ++next;
    const bool in_comment = next == tokens.end() || at < next->range.begin;
    if (in_comment && static_cast<unsigned char>(text[at]) >= 0x80) text[at] = '?';
    if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
  }
  remove_renumbering(text, file, tokens, markers);
  return text.substr(file.line_start(1));
}

}  // namespace core
