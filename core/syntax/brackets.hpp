#pragma once

#include <optional>
#include <vector>

#include "core/syntax/token.hpp"

namespace core {

/// Adds and drops braces until they balance, going by indentation, so that one half-typed
/// function does not swallow the declarations after it. Balanced text is left as it is.
/// Gives the first brace that it added, which has no extent, or else the first that it dropped.
std::optional<Token> repair_braces(std::vector<Token>& tokens);

bool braces_balance(Tokens tokens);

/// The partner of each `(`, `[` and `{`, and of each closer. Braces must balance.
class BracketPairs {
 public:
  /// Pairs those of `tokens` that come after the ones that it knows.
  void extend(Tokens tokens);
  [[nodiscard]] std::size_t size() const { return partners_.size(); }

  /// Empty for a bracket that is never closed or opened, and for any other token.
  [[nodiscard]] std::optional<TokenIndex> partner(TokenIndex index) const {
    return index < partners_.size() && partners_[index] != index ? std::optional<TokenIndex>{partners_[index]}
                                                                 : std::nullopt;
  }
  /// The index after the group that opens at `index`, or after `index` when none does.
  [[nodiscard]] TokenIndex after(TokenIndex index) const {
    return std::max(partner(index).value_or(index), index) + 1;
  }

 private:
  std::vector<std::uint32_t> partners_;
};

}  // namespace core
