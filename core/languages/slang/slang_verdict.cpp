#include "core/languages/slang/slang_verdict.hpp"

#include <fmt/format.h>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

namespace code {
constexpr std::uint32_t mutates_immutable = 30050;
constexpr std::uint32_t first_of_initializer_lists = 30500;
constexpr std::uint32_t end_of_initializer_lists = 30600;
constexpr std::uint32_t semantic_not_allowed = 30702;
}  // namespace code

/// The name that a newer Slang has taken for itself, if that is what the error is about.
std::string_view name_taken(const CompilerMessage& message, const Declarations& source) {
  if (message.kind != ProblemKind::error || source.options().conventions.slang_version >= 2026) return {};
  const std::string_view name = message.cause_subject;
  if (message.code == code::semantic_not_allowed) return lowercase(name) == "sv_pointsize" ? name : "";
  // A function or a type of the project's now has a built-in twin.
  const bool is_own =
      std::ranges::contains(source.functions, name, &Function::name) ||
      declares_name(source, name, {SymbolKind::record, SymbolKind::enumeration, SymbolKind::alias});
  return is_own && message.involves_builtin && message.cause == Cause::ambiguous_name ? name : "";
}

bool is_newer_rule(const CompilerMessage& message, const SourceRange& place, const Declarations& source) {
  // Until 2025, braces set a struct's fields one by one, whatever constructors it had.
  const bool is_about_lists =
      message.code >= code::first_of_initializer_lists && message.code < code::end_of_initializer_lists;
  const bool is_about_constructor = message.cause == Cause::argument_count ||
                                    (is_about_lists && message.cause == Cause::no_matching_constructor);
  return (is_about_constructor && place.text() == "{") || !name_taken(message, source).empty();
}

}  // namespace

std::vector<Define> cures_for_newer_rules(const std::vector<CompilerMessage>& messages,
                                          const Declarations& declarations) {
  std::vector<Define> cures;
  for (const CompilerMessage& message : messages) {
    const std::string_view name = name_taken(message, declarations);
    if (!name.empty()) add_unique(cures, {std::string{name}, fmt::format("own_{}", name)});
  }
  return cures;
}

std::vector<Problem> as_older_slang_would_see(const std::vector<CompilerMessage>& messages,
                                              const std::vector<Problem>& problems,
                                              const Declarations& declarations) {
  const auto is_new = [&declarations](const CompilerMessage& message, const Problem& problem) {
    return message.kind == ProblemKind::error && declarations.options().conventions.slang_version < 2026 &&
           is_newer_rule(message, problem.range, declarations);
  };
  // Slang has also grown stricter about what is mutable, but alone that is far more often a real mistake.
  const bool is_old =
      std::ranges::any_of(std::views::zip_transform(is_new, messages, problems), std::identity{});
  std::vector<Problem> kept;
  bool is_limited = false;
  for (const auto& [message, problem] : std::views::zip(messages, problems)) {
    if (!is_new(message, problem) && (!is_old || message.code != code::mutates_immutable)) {
      kept.push_back(problem);
    } else if (!std::exchange(is_limited, true)) {
      kept.push_back({ProblemKind::checks_limited, problem.range,
                      fmt::format("some compile errors may be missed: this looks written for an older Slang "
                                  "than the one in shadelens, which says: {}",
                                  problem.message)});
    }
  }
  return kept;
}

}  // namespace core
