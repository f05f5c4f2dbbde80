// Which words fit what was typed, and which of them is meant most likely.
#pragma once

#include "core/ide/completion.hpp"
#include "core/ide/completion_site.hpp"

namespace core {

/// From the worst.
enum class PrefixMatch : std::uint8_t {
  none,
  parts,  // `wp` or `pos` for `worldPos`
  other_case,
  exact,
};
PrefixMatch match_of(std::string_view typed, std::string_view word);

/// Where a candidate comes from, from the farthest.
enum class CompletionReach : std::uint8_t {
  rare_builtin,
  included,
  common_builtin,
  own_file,
  member,
  local,
  exact_answer
};

/// A completion before it is described, which only those that are shown are worth.
struct Candidate {
  std::string label;
  CompletionKind kind = CompletionKind::text;
  CompletionReach reach = CompletionReach::rare_builtin;
  std::string_view detail;
  int fit = 0;  // 1 when it is of the type or the kind that the place wants, and -1 when it is out of place
  std::optional<VisibleName> name;
  SourceRange macro;  // its name in a `#define`
};

/// Keeps the best `count`, in order, and one for each label. `written` are the tokens of the cursor's file.
void rank_candidates(std::vector<Candidate>& candidates, const SourceRange& typed, Tokens written,
                     std::size_t count);

}  // namespace core
