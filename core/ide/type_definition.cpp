#include "core/ide/type_definition.hpp"

#include "core/ide/resolved_names.hpp"

namespace core {
namespace {

SourceRange declaration_behind(const SymbolTable& symbols, const Ty& type) {
  if (type->element) return declaration_behind(symbols, type->element);
  if (!symbols.is_builtin(type->declaration)) return symbols[type->declaration].name_token().range;
  for (const Ty& argument : type->arguments) {
    if (const SourceRange range = declaration_behind(symbols, argument)) return range;
  }
  return {};
}

/// An alias leaves no trace in a type, so it is taken from the declaration.
SourceRange alias_written_on(const Declarations& source, const Symbol& symbol) {
  SyntaxNode type = symbol.node.child(SyntaxKind::type);
  if (!type && symbol.node.is(SyntaxKind::declarator)) type = symbol.node.parent().child(SyntaxKind::type);
  const SyntaxNode name = last_name_of(name_in(type));
  const Body* body = name.token().range ? body_at(source, name.token_index()) : nullptr;
  const Symbol* named = body != nullptr ? body->symbol_of(name) : nullptr;
  return named != nullptr && named->is(SymbolKind::alias) ? named->name_token().range : SourceRange{};
}

/// That of the expression, which in a template says more than the declaration does.
const Ty& type_at(const ResolvedName& name) {
  SyntaxNode node = name.reference->node;
  while (last_name_of(node.parent()) == name.reference->node) node = node.parent();
  const Ty& type = name.body->type_of(node);
  return type->is(TyKind::unknown) && name.symbol() != nullptr ? name.symbol()->type : type;
}

}  // namespace

SourceRange type_definition_at(const Declarations& source, const SourceFile& file, SourceOffset offset) {
  std::vector<ResolvedName> names = resolve_name_at(source, file, offset);
  if (names.empty() && offset > 0) names = resolve_name_at(source, file, offset - 1);
  for (const ResolvedName& name : names) {
    if (name.reference == nullptr) continue;
    if (const SourceRange range = declaration_behind(name.body->symbols(), type_at(name))) return range;
    if (const SourceRange range =
            name.symbol() != nullptr ? alias_written_on(source, *name.symbol()) : SourceRange{})
      return range;
  }
  return {};
}

}  // namespace core
