#include "core/workspace/missing_defines.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/model/language_table.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

constexpr std::string_view cure = R"(add it to "defines" or "variants" in shadelens.json, or pass -D)";

bool is_spelled_as_macro(std::string_view name) {
  const auto is_upper = [](unsigned char c) { return std::isupper(c) != 0; };
  const auto is_lower = [](unsigned char c) { return std::islower(c) != 0; };
  return std::ranges::count_if(name, is_upper) >= 2 && std::ranges::none_of(name, is_lower);
}

/// Whether the text ever gives the name a meaning, as in `const int N`, `struct AABB` or `{ RED, GREEN }`.
bool is_declared(std::string_view name, const Declarations& source) {
  using enum SymbolKind;
  // The text has errors, so a declaration of it may be no node.
  const auto declares = [name](const Token& type, const Token& next) {
    return next.is(name) && type.is_name() &&
           !is_one_of(type.text, {"return", "const", "in", "out", "inout", "shared", "else"});
  };
  return declares_name(source, name, {record, enumeration, alias, enumerator, variable}) ||
         std::ranges::adjacent_find(source.tokens, declares) != source.tokens.end();
}

/// A macro that should have been a type or a qualifier is a syntax error, at it or at the word after it.
std::string_view macro_before(const Problem& problem, const Declarations& source) {
  const SourceFile& file = *problem.range.file;
  const SourceOffset line = file.line_start(file.line_of(problem.range.begin));
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    const Token& token = source.tokens[at];
    if (token.range.file != &file || token.range.begin < line || token.range.begin > problem.range.end)
      continue;
    const bool is_member_or_semantic = is_one_of(source.token(at - 1).text, {".", ":"});
    if (token.is_name() && is_spelled_as_macro(token.text) && !is_member_or_semantic &&
        !is_declared(token.text, source))
      return token.text;
  }
  return {};
}

/// The name of the macro that an error is for want of, or empty.
std::string_view missing_macro(const Problem& problem, const Declarations& source) {
  if (problem.kind != ProblemKind::error || !problem.range) return {};
  if (is_about_undeclared_name(problem))
    return is_spelled_as_macro(problem.subject) ? std::string_view{problem.subject} : "";
  return problem.cause == Cause::unexpected_token ? macro_before(problem, source) : "";
}

/// The innermost branch that was not taken and that defines or declares `name`.
const SkippedBranch* branch_declaring(std::string_view name, const Sources& sources) {
  const SkippedBranch* best = nullptr;
  for (const SkippedBranch& branch : sources.skipped) {
    const auto declares = [name](const Token& before, const Token& next) {
      return next.is(name) && before.is_name() && !next.starts_line &&
             !is_one_of(before.text, {"return", "else", "if", "ifdef", "ifndef", "elif", "defined"});
    };
    if (best != nullptr &&
        (best->tokens.size() <= branch.tokens.size() || best->directive.file != branch.directive.file))
      continue;
    const bool is_inside_best =
        best == nullptr || (best->tokens.data() <= branch.tokens.data() &&
                            branch.tokens.data() < best->tokens.data() + best->tokens.size());
    if (is_inside_best && std::ranges::adjacent_find(branch.tokens, declares) != branch.tokens.end())
      best = &branch;
  }
  return best;
}

std::string branch_text(const SkippedBranch& branch) {
  const SourceRange& directive = branch.directive;
  const std::string_view first_line = directive.text().substr(0, directive.text().find_first_of("\\\r\n"));
  return fmt::format("`{}` at {}:{}", trim(first_line), directive.file->path().name(),
                     directive.file->line_of(directive.begin));
}

struct MissingDefine {
  std::string name;  // of the macro, or of what a branch that was not taken declares
  std::string message;
};

/// Empty unless a define would cure the error.
std::optional<MissingDefine> missing_define(const Problem& problem, const Declarations& source) {
  if (problem.kind != ProblemKind::error) return std::nullopt;
  if (problem.cause == Cause::error_directive)
    return MissingDefine{problem.subject,
                         fmt::format("{}. If your build defines a macro for this, {}", problem.message, cure)};
  const std::string_view macro = missing_macro(problem, source);
  const std::string name{macro.empty() && is_about_undeclared_name(problem) ? problem.subject : macro};
  const SkippedBranch* branch =
      name.empty() || is_declared(name, source) ? nullptr : branch_declaring(name, source.sources);
  if (macro.empty() && branch == nullptr) return std::nullopt;
  const std::string reason =
      branch != nullptr ? fmt::format(", as the branch {} is not taken", branch_text(*branch)) : "";
  return MissingDefine{name, fmt::format("'{}' is not {}{}. If your build defines a macro for it, {}", name,
                                         macro.empty() ? "declared" : "defined", reason, cure)};
}

/// A macro can be spelled like any other name, and then shows only by how often it is missed.
std::vector<Problem> without_repeats(std::vector<Problem> problems) {
  std::vector<Problem> kept;
  std::map<std::string, std::size_t> first;  // by name
  std::set<std::size_t> repeated;
  for (Problem& problem : problems) {
    if (problem.kind == ProblemKind::error && problem.cause == Cause::undeclared_name) {
      if (const auto [found, is_new] = first.try_emplace(problem.subject, kept.size()); !is_new) {
        repeated.insert(found->second);
        continue;
      }
    }
    kept.push_back(std::move(problem));
  }
  for (const std::size_t at : repeated)
    kept[at].message +=
        R"(, here and further on. If it is a macro from your build, add it to "defines" in shadelens.json)";
  return kept;
}

}  // namespace

bool is_about_undeclared_name(const Problem& problem) {
  return problem.kind == ProblemKind::error &&
         (problem.cause == Cause::undeclared_name || problem.cause == Cause::no_matching_overload);
}

std::vector<Problem> without_cascade(std::vector<Problem> problems, const Declarations& declarations) {
  // Each look scans the whole shader.
  constexpr std::size_t max_examined = 50;
  for (std::size_t at = 0; at < std::min(problems.size(), max_examined); ++at) {
    std::optional<MissingDefine> missing = missing_define(problems[at], declarations);
    if (!missing) continue;
    std::vector<std::string_view> macros;
    for (const Problem& later : problems | std::views::drop(at + 1) | std::views::take(max_examined)) {
      const std::string_view macro = missing_macro(later, declarations);
      if (!macro.empty() && macro != missing->name) add_unique(macros, macro);
    }
    if (!macros.empty()) missing->message += fmt::format(". Also undefined: {}", join_some(macros, 8));
    problems[at].message = std::move(missing->message);
    problems[at].cause = Cause::missing_define;
    problems[at].subject = std::move(missing->name);
    if (!info_of(declarations.options().language).toolchain.reports_in_order) return {problems[at]};
    problems.resize(at + 1);
  }
  return without_repeats(std::move(problems));
}

}  // namespace core
