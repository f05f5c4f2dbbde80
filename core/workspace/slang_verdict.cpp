#include "core/workspace/slang_verdict.hpp"

#include <format>
#include <ranges>

#include "core/base/text.hpp"

namespace core {
namespace {

namespace code {
constexpr std::uint32_t first_of_initializer_lists = 30500;
constexpr std::uint32_t end_of_initializer_lists = 30600;
constexpr std::uint32_t semantic_not_allowed = 30702;
}  // namespace code

bool is_newer_rule(const CompilerMessage& message, const SourceRange& place, const Declarations& source) {
  if (message.code == code::semantic_not_allowed) return lowercase(message.text).contains("sv_pointsize");
  // Until 2025, braces set a struct's fields one by one, whatever constructors it had.
  const bool is_about_braces =
      message.text.contains("arguments to call") ||
      (message.code >= code::first_of_initializer_lists && message.code < code::end_of_initializer_lists &&
       message.text.contains("constructor"));
  if (is_about_braces && place.text() == "{") return true;
  // A function or a type of the project's now has a built-in twin.
  const std::string_view name = quoted_word(message.text);
  const bool is_own = std::ranges::contains(source.functions, name, &Function::name) ||
                      source.symbols.types.contains(std::string{name});
  return is_own && message.involves_builtin && message.text.contains("ambiguous");
}

}  // namespace

std::vector<Problem> as_older_slang_would_see(const std::vector<CompilerMessage>& messages,
                                              const std::vector<Problem>& problems,
                                              const Declarations& declarations) {
  std::vector<Problem> kept;
  bool is_limited = false;
  for (const auto& [message, problem] : std::views::zip(messages, problems)) {
    if (message.kind != ProblemKind::error || declarations.options().conventions.slang_version >= 2026 ||
        !is_newer_rule(message, problem.range, declarations)) {
      kept.push_back(problem);
    } else if (!std::exchange(is_limited, true)) {
      kept.push_back({ProblemKind::checks_limited, problem.range,
                      std::format("some compile errors may be missed: this looks written for an older Slang "
                                  "than the one in shadelens, which says: {}",
                                  problem.message)});
    }
  }
  return kept;
}

}  // namespace core
