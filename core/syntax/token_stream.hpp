#pragma once

#include <optional>
#include <vector>

#include "core/syntax/brackets.hpp"

namespace core {

/// Preprocessed tokens with their brackets paired, which is what the parser reads.
struct TokenStream {
  std::vector<Token> tokens;
  BracketPairs brackets;

  [[nodiscard]] Tokens tokens_in(TokenRange range) const {
    return range.empty() ? Tokens{} : Tokens{tokens}.subspan(range.begin, range.end - range.begin);
  }
  /// An `end` token past either end.
  [[nodiscard]] const Token& token(TokenIndex index) const {
    return index < tokens.size() ? tokens[index] : end_token;
  }
  /// The index after the `>` of the argument list that opens at `index`, if it looks like one.
  [[nodiscard]] std::optional<TokenIndex> after_angle_list(TokenIndex index) const;
  /// The items of a comma-separated list.
  [[nodiscard]] std::vector<TokenRange> list_items(TokenRange list, bool angles_nest = false) const;
};

}  // namespace core
