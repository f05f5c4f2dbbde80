#include "core/ide/rename/namesakes.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/dialect.hpp"

namespace core::renaming {
namespace {

std::vector<const Symbol*> declared_in(const SymbolTable& symbols, ScopeId scope, std::string_view name) {
  std::vector<const Symbol*> found;
  for (SymbolId id = symbols.newest(scope, name); id != SymbolId::none; id = symbols[id].previous) {
    if (symbols[id].node && !symbols.is_builtin(id)) found.push_back(&symbols[id]);
  }
  return found;
}

/// In any scope, since a module may declare it further down, and too many do no harm.
std::vector<const Symbol*> types_named_as(SyntaxNode type, const SymbolTable& symbols) {
  const std::string_view name = last_name_of(name_in(type)).token().text;
  std::vector<const Symbol*> found;
  for (const SymbolId id : symbols.declared()) {
    if (symbols[id].is_type() && symbols[id].name == name) found.push_back(&symbols[id]);
  }
  return found;
}

/// False only for the common interfaces of Slang's library, where they have no member of that name.
bool may_have_member(SyntaxNode unknown_type, std::string_view name) {
  const std::string_view type = last_name_of(name_in(unknown_type)).token().text;
  if (type == "IComparable") return is_one_of(name, {"equals", "lessThan", "lessThanOrEquals"});
  if (type == "IDifferentiable") return is_one_of(name, {"Differential", "dzero", "dadd", "dmul"});
  return type != "IDefaultInitializable";
}

/// The scopes of one type and of all its bases.
class Lineage {
 public:
  Lineage(const SymbolTable& symbols, ScopeId members) : symbols_(&symbols), scopes_{members} {
    // By position, since more are added meanwhile.
    for (std::size_t next = 0; next < scopes_.size();) {
      for (const Symbol* link : declared_in(symbols, scopes_[next++], "")) add_base(*link);
    }
  }

  [[nodiscard]] bool has(ScopeId scope) const { return std::ranges::contains(scopes_, scope); }

  void add_members(std::string_view name, Namesakes& found) const {
    for (const ScopeId scope : scopes_) found.symbols.append_range(declared_in(*symbols_, scope, name));
    for (const SyntaxNode base : unknown_bases_) {
      if (may_have_member(base, name)) found.unknown_type = base;
    }
  }

 private:
  void add(ScopeId scope) {
    if (scope != ScopeId::none && !has(scope)) scopes_.push_back(scope);
  }

  void add_base(const Symbol& link) {
    const SymbolId base = link.type->declaration;
    if (!symbols_->is_builtin(base)) add((*symbols_)[base].members);
    const bool is_alias = (*symbols_)[base].name != last_name_of(name_in(link.node)).token().text;
    if (!link.type->is(TyKind::numeric) && (is_alias || symbols_->is_builtin(base))) add_by_name(link.node);
  }

  /// An alias may stand for several, as `I & J` does.
  void add_by_name(SyntaxNode type) {
    const std::vector<const Symbol*> named = types_named_as(type, *symbols_);
    if (named.empty()) unknown_bases_.push_back(type);
    for (const Symbol* each : named) {
      add(each->members);
      if (!each->is(SymbolKind::alias) || std::ranges::contains(aliases_, each)) continue;
      aliases_.push_back(each);
      for (const SyntaxNode part : declaration_of(each->node).children()) {
        if (part.is(SyntaxKind::type)) add_by_name(part);
      }
    }
  }

  const SymbolTable* symbols_;
  std::vector<ScopeId> scopes_;
  std::vector<const Symbol*> aliases_;
  std::vector<SyntaxNode> unknown_bases_;
};

/// A type meets an interface with a member of its own, of a base, or of the built-in type that it extends.
void add_from_conformances(const SymbolTable& symbols, const Symbol& member, Namesakes& found) {
  const auto is_alias = [](const Symbol* each) { return each->is(SymbolKind::alias); };
  for (const SymbolId id : symbols.declared()) {
    const Symbol& link = symbols[id];
    if (!link.is(SymbolKind::link) || !link.node.parent().is(SyntaxKind::bases)) continue;
    const SyntaxNode owner = link.node.parent().parent();
    if (!owner.is(SyntaxKind::record) && !owner.is(SyntaxKind::extension)) continue;
    const Lineage lineage{symbols, link.scope};
    if (!lineage.has(member.scope)) continue;
    const SyntaxNode extended = owner.child(SyntaxKind::type);
    Namesakes here;
    lineage.add_members(member.name, here);
    found.symbols.append_range(here.symbols);
    if (here.unknown_type && here.unknown_type != extended) found.unknown_type = here.unknown_type;
    if (extended && declared_in(symbols, link.scope, member.name).empty() &&
        std::ranges::all_of(types_named_as(extended, symbols), is_alias))
      found.unknown_type = extended;
  }
}

}  // namespace

Namesakes namesakes_of(const Declarations& source, const Usage& declaration) {
  // A body in a snapshot lacks what is declared after that.
  const SymbolTable& own = declaration.body->symbols();
  const SymbolTable& symbols = own.is_own(declaration.declares) ? own : source.symbols();
  const Symbol& symbol = symbols[declaration.declares];
  if (symbols[symbol.scope].kind != ScopeKind::members)
    return {declared_in(symbols, symbol.scope, symbol.name)};

  const bool has_interfaces = source.options().dialect->grammar().has_generics;
  Namesakes found;
  Lineage{symbols, symbol.scope}.add_members(symbol.name, found);
  if (has_interfaces) add_from_conformances(symbols, symbol, found);
  if (symbol.is(SymbolKind::enumerator) && !has_interfaces) {
    const std::vector<const Symbol*> outside = declared_in(symbols, symbols[symbol.scope].parent, symbol.name);
    if (std::ranges::contains(outside, symbol.node, &Symbol::node)) found.symbols.append_range(outside);
  }
  if (!has_interfaces || (symbol.is(SymbolKind::field) && !symbol.is_static)) found.unknown_type = {};
  return found;
}

}  // namespace core::renaming
