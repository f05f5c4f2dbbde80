#include "core/sema/declarations.hpp"

#include <algorithm>
#include <functional>

#include "core/sema/dialect.hpp"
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

ParseInput parse_input_for(const Declarations& source, const SymbolTable& symbols, ScopeId scope) {
  const auto class_of = [&source, &symbols, scope](std::string_view name) {
    for (ScopeId outer = scope; outer != ScopeId::none; outer = symbols[outer].parent) {
      const SymbolId nearest = symbols.newest(outer, name);
      if (symbols[nearest].is(SymbolKind::type_parameter)) return NameClass::type;
      if (symbols[nearest].is(SymbolKind::field) && outer != ScopeId::global) return NameClass::other;
      if (nearest != SymbolId::none) break;
    }
    if (const NameClass declared = symbols.class_of(name); declared != NameClass::other) return declared;
    const TypeRef builtin = source.options().dialect->builtin_type(name, source.options()).lowered;
    if (!builtin) return NameClass::other;
    return builtin->kind == TypeKind::resource ? NameClass::resource_type : NameClass::builtin_type;
  };
  return {&source, &source.options().dialect->grammar(), class_of};
}

}  // namespace core
