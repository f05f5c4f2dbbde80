#include "core/sema/declarations.hpp"

#include <algorithm>
#include <functional>

#include "core/sema/snapshots.hpp"

namespace core {
namespace {

/// A token that a macro made has the range of the invocation, but its text still points into the definition.
SourceRange spelling_in(std::string_view text, const Sources& spelled_in, const Sources& current) {
  for (const LexedRef& lexed : spelled_in.files) {
    const std::string_view whole = lexed->file->text();
    if (std::less{}(text.begin(), whole.begin()) || std::less{}(whole.end(), text.end())) continue;
    const auto begin = static_cast<SourceOffset>(text.begin() - whole.begin());
    for (const LexedRef& now : current.files) {
      if (now->file->path() == lexed->file->path())
        return {now->file.get(), begin, static_cast<SourceOffset>(begin + text.size())};
    }
  }
  return {};
}

}  // namespace

std::optional<ItemId> Declarations::item_at(TokenIndex index) const {
  const auto after =
      std::ranges::upper_bound(items, index, {}, [](const Item& each) { return each.node.range().begin; });
  if (after == items.begin()) return std::nullopt;
  std::optional<ItemId> item = after - items.begin() - 1;
  while (item && !items[*item].node.range().contains(index)) item = items[*item].outer;
  return item;
}

SourceRange spelling_of(const Token& token, const Declarations& source) {
  const SourceRange range = spelling_in(token.text, source.sources, source.sources);
  // A snapshot's macros are spelled in an earlier version of the edited file, which starts as this one does.
  return range || !source.snapshot
             ? range
             : spelling_in(token.text, source.snapshot->declarations.sources, source.sources);
}

}  // namespace core
