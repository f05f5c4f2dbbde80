#include "core/sema/parse_input.hpp"

namespace core {
namespace {

/// In one scope, a variable or a function hides a type, whichever comes first. A cbuffer's name hides nothing.
Denotes among_namesakes(SymbolId found, const SymbolTable& symbols) {
  for (SymbolId id = found; id != SymbolId::none; id = symbols[id].previous) {
    const Symbol& symbol = symbols[id];
    if (symbol.is(SymbolKind::function)) return Denotes::function;
    if (symbol.is(SymbolKind::name_space)) return Denotes::unknown;  // neither a type nor a value
    if (!symbol.is_type() && !symbol.is(SymbolKind::block)) return Denotes::value;
  }
  return Denotes::type;
}

Denotes denoted_by(Tokens path, Resolver& resolver, const Context& context) {
  std::optional<ScopeId> qualifier;
  if (path.front().is("::")) qualifier = ScopeId::global;
  for (const Token& segment : path) {
    if (!segment.is_name()) continue;
    const Wanted wanted = &segment == &path.back() ? Wanted::any : Wanted::scope;
    const std::vector<Found> found = qualifier ? resolver.members_named(*qualifier, segment.text, wanted)
                                               : resolver.look_up(segment.text, wanted, context);
    if (found.empty()) break;
    if (wanted == Wanted::any) return among_namesakes(found.front().symbol, resolver.symbols());
    const Symbol& outer = resolver.symbols()[found.front().symbol];
    qualifier = outer.is(SymbolKind::name_space) ? outer.members : outer.type->members;
    if (qualifier == ScopeId::none) break;
  }
  return Denotes::unknown;
}

}  // namespace

NameClass name_class_in(ScopeId scope, std::string_view name, const SymbolTable& symbols,
                        const ReadOptions& options) {
  for (ScopeId outer = scope; outer != ScopeId::none; outer = symbols[outer].parent) {
    const SymbolId nearest = symbols.newest(outer, name);
    if (symbols[nearest].is(SymbolKind::type_parameter)) return NameClass::type;
    if (nearest != SymbolId::none) break;
  }
  if (const NameClass declared = symbols.class_of(name); declared != NameClass::other) return declared;
  const TypeRef builtin = options.dialect->builtin_type(name, options).lowered;
  if (!builtin) return NameClass::other;
  return builtin->kind == TypeKind::resource ? NameClass::resource_type : NameClass::builtin_type;
}

ParseInput parse_input_for(const Declarations& source, Resolver& resolver, const Context& context) {
  const auto class_of = [&resolver, scope = context.scope](std::string_view name) {
    return name_class_in(scope, name, resolver.symbols(), resolver.options());
  };
  const auto denotes = [&resolver, context](Tokens path) {
    try {
      return denoted_by(path, resolver, context);
    } catch (const LimitExceeded&) {
      return Denotes::unknown;  // any tokens must give a tree
    }
  };
  return {&source, &resolver.dialect().grammar(), class_of, denotes};
}

}  // namespace core
