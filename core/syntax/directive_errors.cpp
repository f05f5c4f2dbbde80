#include "core/syntax/directive_errors.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/enum_names.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/syntax/tree.hpp"

namespace core {
namespace {

/// `list` starts after the `(`.
bool is_parameter_list(Tokens list) {
  const auto close = std::ranges::find(list, ")", &Token::text);
  const auto lack_comma = [](const Token& one, const Token& next) { return one.is_name() && next.is_name(); };
  return close != list.end() && std::ranges::adjacent_find(list.begin(), close, lack_comma) == close;
}

}  // namespace

std::optional<Problem> malformed_directive(Tokens line) {
  static constexpr auto directives =
      names("define", "undef", "include", "if", "ifdef", "ifndef", "elif", "else", "endif", "pragma", "line",
            "error", "warning", "elifdef", "elifndef");
  const std::string_view word = line[1].text;
  const Tokens rest = line.subspan(2);
  const auto problem = [&](std::string message, Cause cause = Cause::other) {
    return Problem{.range = covering(line.front().range, line.back().range),
                   .message = std::move(message),
                   .cause = cause};
  };
  if (word == "error") return problem("#error " + spell(rest), Cause::error_directive);
  if (line[1].is_name() && !std::ranges::contains(directives, word))
    return problem(not_one_of(word, "a directive", directives));
  if (is_one_of(word, {"define", "undef", "ifdef", "ifndef"}) && (rest.empty() || !rest.front().is_name()))
    return problem(fmt::format("#{} needs the name of a macro: put one after it", word));
  if (word == "define" && rest.size() > 1 && rest[1].is("(") && !rest[1].after_space &&
      !is_parameter_list(rest.subspan(2)))
    return problem("the macro's parameters cannot be read: put commas between them, and a ')' after");
  return std::nullopt;
}

bool is_malformed_condition(Tokens condition) {
  // Characters are not lexed.
  if (std::ranges::contains(condition, "'", &Token::text)) return false;
  bool wants_operand = true;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = 0; at < condition.size() && depth >= 0; ++at) {
    const Token& token = condition[at];
    if (token.is(wants_operand ? "(" : ")")) {
      depth += wants_operand ? 1 : -1;
    } else if (wants_operand) {
      if (token.kind == TokenKind::number || token.is_name()) wants_operand = false;
      if (wants_operand && !is_one_of(token.text, {"!", "~", "-", "+"})) return true;
    } else {
      if (token.kind != TokenKind::punctuation || is_one_of(token.text, {"(", "=", ";", "!"})) return true;
      at += operator_at(token, at + 1 < condition.size() ? condition[at + 1] : end_token).tokens - 1;
      wants_operand = true;
    }
  }
  return wants_operand || depth != 0;
}

}  // namespace core
