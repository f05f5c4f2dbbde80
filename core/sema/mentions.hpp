// Narrowing a search before any body is checked. A word only says where to look: what it means there is for the
// Body to say.
#pragma once

#include <algorithm>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// In order, each innermost item that has a name for which `is_wanted(token_index)` holds.
template <typename Predicate>
std::vector<ItemId> items_mentioning(const Declarations& source, Predicate is_wanted) {
  std::vector<ItemId> items;
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    if (!source.tokens[at].is_name() || !is_wanted(at)) continue;
    if (const std::optional<ItemId> item = source.item_at(at)) items.push_back(*item);
  }
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return items;
}

/// The innermost node outside the bodies that has the first token at `range`. Null when no token is there.
SyntaxNode syntax_at(const Declarations& source, const SourceRange& range);

}  // namespace core
