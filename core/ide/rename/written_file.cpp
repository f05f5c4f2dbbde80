#include "core/ide/rename/written_file.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/directives.hpp"

namespace core::renaming {
namespace {

std::string_view text_at(Tokens tokens, std::size_t at) { return at < tokens.size() ? tokens[at].text : ""; }

/// A macro that a condition names.
struct MacroTest {
  std::string_view macro;
  bool is_negated = false;
  std::string value;  // that makes it hold
};

/// Only tests of the usual shapes: `defined(A)`, `!A` and `A == 2`.
std::vector<MacroTest> tests_in(Tokens line) {
  const std::string_view directive = directive_of(line);
  std::vector<MacroTest> tests;
  for (std::size_t at = 2; at < line.size(); ++at) {
    const std::string_view next = text_at(line, at + 1);
    if (!line[at].is_name() || line[at].is("defined") || is_one_of(next, {"(", "<", "<=", "!="})) continue;
    std::size_t before = at - 1;
    if (line[before].is("(") && line[before - 1].is("defined")) --before;
    const bool asks_if_defined = directive.ends_with("def") || line[before].is("defined");
    if (line[before].is("defined")) --before;
    if (is_one_of(line[before].text, {"==", "!=", "<", "<=", ">", ">="})) continue;
    MacroTest test{line[at].text, directive.ends_with("ndef") || line[before].is("!"), "1"};
    // As itself, since code may use it for a type or a function.
    if (asks_if_defined) test.value = test.macro;
    if (is_one_of(next, {"==", ">="})) test.value = text_at(line, at + 2);
    if (next == ">") test.value = fmt::format("({} + 1)", text_at(line, at + 2));
    tests.push_back(std::move(test));
  }
  return tests;
}

std::optional<Role> role_in(Tokens line, std::size_t at) {
  if (!line.front().is("#")) return Role::code;
  const std::string_view directive = directive_of(line);
  if (at < 2 || is_one_of(directive, {"error", "warning", "version", "extension"})) return std::nullopt;
  if (directive == "include" && !line[2].is_name()) return std::nullopt;
  if (directive == "pragma") {
    const bool is_prose = is_one_of(line[2].text, {"region", "endregion", "mark", "warning", "once"});
    return is_prose ? std::nullopt : std::optional{Role::pragma};
  }
  if (directive != "define") return Role::condition;
  if (at == 2) return Role::macro_name;
  return std::ranges::contains(macro_parameters_of(line), line[at].text, &Token::text) ? Role::macro_parameter
                                                                                       : Role::macro_body;
}

bool looks_declared(Tokens tokens, TokenIndex at) {
  if (tokens[at].is("using")) return true;
  if (at == 0 || !tokens[at].is_name()) return false;
  const Token& before = tokens[at - 1];
  const std::string_view next = text_at(tokens, at + 1);
  if (before.is(",")) return is_one_of(next, {";", "="});
  const bool follows_type = before.is_name() ? !is_one_of(before.text, {"return", "else", "case", "do"})
                                             : is_one_of(before.text, {">", "}"});
  return follows_type && is_one_of(next, {";", ",", "=", ")", "[", ":", "(", "{", "<"});
}

}  // namespace

bool Choice::is_for_cpp() const {
  for (std::size_t at = 0; at <= branch && at < section->branches.size(); ++at) {
    const std::vector<MacroTest> tests = tests_in(section->branches[at].directive);
    if (tests.size() == 1 && tests[0].macro == "__cplusplus" && tests[0].is_negated != (at == branch))
      return true;
  }
  return false;
}

bool Choice::is_switched_off() const {
  const Tokens first = section->branches.front().directive;
  return first.size() == 3 && first[2].is(branch == 0 ? "0" : "1");
}

bool Choice::has_conditions_of(const Choice& other) const {
  const std::size_t compared = std::min(branch, other.branch) + 1;
  const auto spelled = [](const IfSection::Branch& each) { return spell(each.directive); };
  return std::ranges::equal(section->branches | std::views::take(compared),
                            other.section->branches | std::views::take(compared), {}, spelled, spelled);
}

std::vector<TextEdit> Choice::forcing_edits() const {
  std::vector<TextEdit> edits;
  for (std::size_t at = 0; at <= branch && at < section->branches.size(); ++at) {
    const Tokens line = section->branches[at].directive;
    const SourceRange range = covering(line.front().range, line.back().range);
    std::string text = fmt::format("#{} {:d}", at == 0 ? "if" : "elif", at == branch);
    if (text.size() > range.text().size() || line[1].is("else")) continue;
    text.resize(range.text().size(), ' ');
    edits.push_back({range, std::move(text)});
  }
  return edits;
}

void Choice::assume(std::vector<Define>& defines, std::span<const std::string_view> except) const {
  for (std::size_t at = 0; at <= branch && at < section->branches.size(); ++at) {
    const Tokens line = section->branches[at].directive;
    const bool must_hold = at == branch;
    for (const MacroTest& test : tests_in(line)) {
      if (std::ranges::contains(except, test.macro) || std::ranges::contains(except, test.value) ||
          test.macro == "__cplusplus")
        continue;
      const bool is_wanted = must_hold != test.is_negated;
      const bool is_there = std::ranges::contains(defines, test.macro, &Define::name);
      if (!is_wanted || test.value != test.macro)
        std::erase_if(defines, [&test](const Define& each) { return each.name == test.macro; });
      if (is_wanted && (!is_there || test.value != test.macro))
        defines.push_back({std::string{test.macro}, test.value});
      // One term decides, and its rivals often exclude it.
      if (!std::ranges::contains(line, must_hold ? "&&" : "||", &Token::text)) break;
    }
  }
}

Prefix prefix_at(Tokens tokens, TokenIndex at) {
  const std::string_view before = text_at(tokens, at - 1);
  if (before == "::") return Prefix::scope;
  return before == "." || before == "->" ? Prefix::dot : Prefix::none;
}

std::string_view name_at(Tokens tokens, TokenIndex at) {
  const Token& token = tokens[at];
  if (token.is_name()) return token.text;
  const bool is_quoted_function = token.kind == TokenKind::string && token.text.size() > 2 &&
                                  lowercase(text_at(tokens, at - 2)) == "patchconstantfunc";
  return is_quoted_function ? token.text.substr(1, token.text.size() - 2) : std::string_view{};
}

WrittenFile::WrittenFile(LexedRef lexed) : lexed_(std::move(lexed)) {
  const SourceFile* source = lexed_->file.get();
  const auto end_of_file = static_cast<SourceOffset>(source->text().size());
  std::vector<IfSection*> open;
  for (Tokens rest = lexed_->tokens; !rest.empty();) {
    const Tokens line = lines_.emplace_back(first_line(rest));
    rest = rest.subspan(line.size());
    const std::string_view directive = directive_of(line);
    const bool opens = is_one_of(directive, {"if", "ifdef", "ifndef"});
    if (opens) {
      open.push_back(&sections_.emplace_back(IfSection{.range = {source, line[0].range.begin, end_of_file}}));
      const std::vector<MacroTest> tests = tests_in(line);
      if (tests.size() == 1 && tests[0].is_negated && directive_of(rest) == "define" &&
          text_at(rest, 2) == tests[0].macro)
        open.back()->guarded_macro = tests[0].macro;
    } else if (open.empty() || !is_one_of(directive, {"elif", "elifdef", "elifndef", "else", "endif"})) {
      continue;
    }
    IfSection& section = *open.back();
    if (!opens) section.branches.back().text.end = line.front().range.begin;
    if (directive == "endif") {
      section.range.end = line.back().range.end;
      open.pop_back();
    } else {
      section.branches.push_back({line, {source, line.back().range.end, end_of_file}});
    }
  }
}

std::vector<Mention> WrittenFile::mentions_of(std::string_view name) const {
  std::vector<Mention> mentions;
  if (!file()->text().contains(name) && lexed_->arena.empty()) return mentions;
  for (const Tokens line : lines_) {
    const TokenIndex first = line.data() - tokens().data();
    for (std::size_t at = 0; at < line.size(); ++at) {
      const std::optional<Role> role = name_at(tokens(), first + at) == name ? role_in(line, at) : std::nullopt;
      if (!role) continue;
      SourceRange range = line[at].range;
      if (!line[at].is_name()) range = {range.file, range.begin + 1, range.end - 1};
      mentions.push_back({range, *role, prefix_at(tokens(), first + at), line});
    }
  }
  return mentions;
}

std::vector<Choice> WrittenFile::choices_at(SourceOffset offset) const {
  std::vector<Choice> choices;
  for (const IfSection& section : sections_) {
    if (section.range.begin > offset) break;
    for (std::size_t at = 0; at < section.branches.size(); ++at) {
      if (section.branches[at].text.contains(*file(), offset)) choices.push_back({&section, at});
    }
  }
  return choices;
}

std::span<const WrittenFile::Declaring> WrittenFile::declaring(std::string_view name) const {
  if (!declaring_) {
    auto& all = declaring_.emplace();
    for (const Tokens line : lines_) {
      if (line.size() > 2 && is_one_of(directive_of(line), {"define", "undef"}))
        all[line[2].text].push_back({line[2].range, line.subspan(3)});
      for (const Token& token : line.front().is("#") ? Tokens{} : line) {
        if (looks_declared(tokens(), &token - tokens().data())) all[token.text].push_back({token.range});
      }
    }
  }
  const auto found = declaring_->find(name);
  return found == declaring_->end() ? std::span<const Declaring>{} : found->second;
}

}  // namespace core::renaming
