#include "tests/dxc/mutants.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/dialect.hpp"

namespace tests {
namespace {

using core::SourceOffset;
using core::Token;
using core::TokenIndex;

struct Change {
  SourceOffset begin = 0;
  SourceOffset end = 0;
  std::string text;
};

/// Each way gives nothing at a token that it does not suit.
class Mutator {
 public:
  using Way = std::optional<Change> (Mutator::*)(TokenIndex);

  Mutator(const core::Declarations& source, const std::vector<TokenIndex>& places, Dice& dice)
      : source_(&source), places_(&places), dice_(&dice) {}

  std::optional<Change> misspell(TokenIndex at) {
    std::string word{token(at).text};
    if (!token(at).is_name() || word.size() < 3) return std::nullopt;
    const std::size_t letter = dice_->between(1, word.size() - 2);
    if (dice_->one_in(2)) return replace(at, word.erase(letter, 1));
    std::swap(word[letter], word[letter + 1]);
    return replace(at, word);
  }

  std::optional<Change> other_name(TokenIndex at) {
    const Token& other = token(dice_->one_of(*places_));
    return is_plain_name(token(at)) && is_plain_name(other) ? replace(at, other.text) : std::nullopt;
  }

  std::optional<Change> other_type(TokenIndex at) {
    static constexpr auto types = core::names("float", "float2", "float3", "float4", "int", "uint", "uint2",
                                              "uint3", "bool", "float3x3", "float4x4", "void");
    return is_numeric_type(token(at)) ? replace(at, dice_->one_of(types)) : std::nullopt;
  }

  std::optional<Change> other_swizzle(TokenIndex at) {
    static constexpr auto swizzles = core::names("x", "z", "w", "xy", "zw", "xx", "xyz", "rgb", "xyzw");
    const bool is_swizzle =
        token(at - 1).is(".") && token(at).text.find_first_not_of("xyzwrgba") == std::string_view::npos;
    return is_swizzle ? replace(at, dice_->one_of(swizzles)) : std::nullopt;
  }

  std::optional<Change> other_operator(TokenIndex at) {
    static constexpr auto operators =
        core::names("+", "-", "*", "/", "%", "&", "|", "<<", "&&", "||", "==", "=", "+=", "*=");
    return std::ranges::contains(operators, token(at).text) ? replace(at, dice_->one_of(operators))
                                                            : std::nullopt;
  }

  std::optional<Change> other_register(TokenIndex at) {
    static constexpr auto letters = core::names("b", "t", "u", "s");
    if (!token(at - 2).is("register")) return std::nullopt;
    return replace(at, fmt::format("{}{}", dice_->one_of(letters), token(at).text.substr(1)));
  }

  std::optional<Change> make_const(TokenIndex at) {
    const bool declares =
        is_numeric_type(token(at)) && token(at).starts_line && core::is_one_of(token(at + 2).text, {"=", ";"});
    return declares ? replace(at, fmt::format("const {}", token(at).text)) : std::nullopt;
  }

  std::optional<Change> drop_token(TokenIndex at) { return replace(at, " "); }

  std::optional<Change> drop_line(TokenIndex at) { return line_at(at, 0); }
  std::optional<Change> repeat_line(TokenIndex at) { return line_at(at, 2); }

  std::optional<Change> swap_lines(TokenIndex at) {
    const core::SourceFile& file = *token(at).range.file;
    const std::uint32_t line = file.line_of(token(at).range.begin);
    std::optional<Change> change = line_at(at, 0);
    if (!change || line == 1 || core::trim(file.line_text(line - 1)).empty()) return std::nullopt;
    return Change{file.line_start(line - 1), change->end,
                  fmt::format("{}\n{}", file.line_text(line), file.line_text(line - 1))};
  }

  std::optional<Change> drop_argument(TokenIndex at) {
    const std::vector<Change> list = arguments_after(at);
    if (list.size() < 2) return std::nullopt;
    const std::size_t chosen = dice_->between(1, list.size() - 1);
    return Change{list[chosen - 1].end, list[chosen].end};
  }

  std::optional<Change> add_argument(TokenIndex at) {
    const std::vector<Change> list = arguments_after(at);
    if (list.empty()) return std::nullopt;
    return Change{list.back().end, list.back().end, ", " + dice_->one_of(list).text};
  }

  std::optional<Change> swap_arguments(TokenIndex at) {
    const std::vector<Change> list = arguments_after(at);
    if (list.size() < 2) return std::nullopt;
    const std::size_t second = dice_->between(1, list.size() - 1);
    return Change{list[second - 1].begin, list[second].end,
                  fmt::format("{}, {}", list[second].text, list[second - 1].text)};
  }

 private:
  [[nodiscard]] const Token& token(TokenIndex at) const { return source_->token(at); }

  [[nodiscard]] bool is_numeric_type(const Token& word) const {
    const core::TypeRef type = source_->options().dialect->builtin_type(word.text, source_->options()).lowered;
    return type && type->kind != core::TypeKind::resource;
  }

  [[nodiscard]] bool is_plain_name(const Token& word) const {
    return word.is_name() && !is_numeric_type(word) &&
           !source_->options().dialect->grammar().is_qualifier(word.text) &&
           !core::is_one_of(word.text,
                            {"if", "else", "for", "return", "struct", "void", "register", "cbuffer"});
  }

  [[nodiscard]] std::optional<Change> replace(TokenIndex at, std::string_view text) const {
    if (token(at).is(text)) return std::nullopt;
    return Change{token(at).range.begin, token(at).range.end, std::string{text}};
  }

  /// The line that the token starts, so many times.
  [[nodiscard]] std::optional<Change> line_at(TokenIndex at, std::size_t times) const {
    if (!token(at).starts_line) return std::nullopt;
    const core::SourceFile& file = *token(at).range.file;
    const std::uint32_t line = file.line_of(token(at).range.begin);
    const std::string_view text = file.line_text(line);
    return Change{file.line_start(line), static_cast<SourceOffset>(file.line_start(line) + text.size()),
                  core::join(std::vector(times, text), "\n")};
  }

  /// Or parameters. Each comes with its own text.
  [[nodiscard]] std::vector<Change> arguments_after(TokenIndex at) const {
    const std::optional<TokenIndex> close =
        token(at + 1).is("(") ? source_->brackets.partner(at + 1) : std::nullopt;
    if (!close || !token(at).is_name() ||
        core::is_one_of(token(at).text, {"if", "for", "while", "switch", "return"}))
      return {};
    std::vector<Change> list;
    for (const core::TokenRange item : source_->list_items({at + 2, *close})) {
      const core::SourceRange range = covering(token(item.begin).range, token(item.end - 1).range);
      if (item.empty() || range.file != token(at).range.file ||
          (!list.empty() && range.begin < list.back().end))
        return {};
      list.push_back({range.begin, range.end, std::string{range.text()}});
    }
    return list;
  }

  const core::Declarations* source_;
  const std::vector<TokenIndex>* places_;
  Dice* dice_;
};

}  // namespace

std::optional<Mutant> mutate(const core::Unit& unit, Dice& dice) {
  static constexpr auto ways = std::to_array<std::pair<std::string_view, Mutator::Way>>({
      {"a misspelt word", &Mutator::misspell},
      {"another name", &Mutator::other_name},
      {"another type", &Mutator::other_type},
      {"another swizzle", &Mutator::other_swizzle},
      {"another operator", &Mutator::other_operator},
      {"another register class", &Mutator::other_register},
      {"a variable made const", &Mutator::make_const},
      {"a token dropped", &Mutator::drop_token},
      {"a line dropped", &Mutator::drop_line},
      {"a line repeated", &Mutator::repeat_line},
      {"two lines swapped", &Mutator::swap_lines},
      {"an argument dropped", &Mutator::drop_argument},
      {"an argument added", &Mutator::add_argument},
      {"two arguments swapped", &Mutator::swap_arguments},
  });
  const core::Declarations& source = *unit.declarations;
  std::vector<TokenIndex> own;
  std::vector<TokenIndex> included;
  for (TokenIndex at = 2; at < source.tokens.size(); ++at) {
    if (!source.tokens[at].from_macro)
      (source.tokens[at].range.file == unit.file.get() ? own : included).push_back(at);
  }
  const std::vector<TokenIndex>& places = own.empty() ? included : own;
  Mutator mutator{source, places, dice};
  for (std::size_t round = 0; round < ways.size() && !places.empty(); ++round) {
    const auto& [kind, way] = dice.one_of(ways);
    for (std::size_t tries = 0; tries < 4 * places.size(); ++tries) {
      const TokenIndex at = dice.one_of(places);
      const std::optional<Change> change = (mutator.*way)(at);
      if (!change) continue;
      const core::SourceFile& file = *source.tokens[at].range.file;
      return Mutant{kind, file.path(), file.line_of(change->begin),
                    std::string{file.text()}.replace(change->begin, change->end - change->begin, change->text)};
    }
  }
  return std::nullopt;
}

}  // namespace tests
