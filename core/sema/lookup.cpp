// Finding the symbols that a name means.
#include "core/sema/resolver.hpp"

namespace core {
namespace {

bool suits(const Symbol& symbol, Wanted wanted) {
  using enum SymbolKind;
  if (symbol.is(block) || symbol.is_specialization) return false;
  switch (wanted) {
    case Wanted::any: return true;
    case Wanted::type: return symbol.is_type();
    case Wanted::scope: return symbol.is_type() || symbol.is(name_space);
    case Wanted::constant: return symbol.is_const || symbol.is(parameter) || symbol.is(local);
    // A variable called `length` does not hide the function.
    case Wanted::callee: return symbol.is_type() || symbol.is(function);
    case Wanted::every_function: return symbol.is(function);
  }
  return false;
}

}  // namespace

std::vector<Found> Resolver::look_up(std::string_view name, Wanted wanted, const Context& context) {
  std::vector<Found> found;
  const Query query{name, wanted, context.visible_end};
  for (ScopeId scope = context.scope; scope != ScopeId::none; scope = symbols()[scope].parent) {
    collect(scope, query, nullptr, context.bindings, found);
    if (found.empty() || wanted == Wanted::every_function) continue;
    // A function of the shader's overloads the built-in ones.
    if (scope != ScopeId::builtins && symbols()[scope].kind == ScopeKind::name_space)
      collect(ScopeId::builtins, query, nullptr, {}, found);
    break;
  }
  const bool saw_all = context.visible_end == Query{}.visible_end;
  return !found.empty() || saw_all ? found : look_up(name, wanted, {context.scope, context.bindings});
}

std::vector<Found> Resolver::members_named(const Ty& owner, std::string_view name, Wanted wanted) {
  std::vector<Found> found;
  if (owner->members != ScopeId::none) collect(owner->members, {name, wanted}, owner, owner->bindings, found);
  const bool is_pointer = owner->element && !owner->is(TyKind::array);
  return found.empty() && is_pointer ? members_named(owner->element, name, wanted) : found;
}

/// Adds the first symbol that suits, or else more overloads.
void Resolver::collect(ScopeId scope, const Query& query, const Ty& owner, const Bindings& bindings,
                       std::vector<Found>& found, std::size_t depth) {
  const SymbolTable& table = symbols();
  const auto is_function = [&table](const Found& each) { return table[each.symbol].is(SymbolKind::function); };
  if (!found.empty() && !is_function(found.front())) return;
  const std::size_t before = found.size();
  for (SymbolId id = table.newest(scope, query.name); id != SymbolId::none; id = table[id].previous) {
    const Symbol& symbol = table[id];
    if (!suits(symbol, query.wanted) || (id >= query.visible_end && !table.is_own(id))) continue;
    if (!symbol.is(SymbolKind::function)) {
      if (!found.empty()) continue;
      found.push_back({id, owner});
      return;
    }
    const auto is_redeclared = [&](const Found& each) { return table[each.symbol].first == symbol.first; };
    if (table.is_builtin(id) || std::ranges::none_of(found, is_redeclared)) found.push_back({id, owner});
  }
  // A method hides those of a base. Built-in types share theirs through bases, and hide none.
  const bool hides = found.size() > before && table[scope].kind == ScopeKind::members &&
                     query.wanted != Wanted::every_function && !table.is_builtin(found.back().symbol);
  if (!hides) collect_linked(scope, query, bindings, found, depth);
}

void Resolver::collect_linked(ScopeId scope, const Query& query, const Bindings& bindings,
                              std::vector<Found>& found, std::size_t depth) {
  // Namespaces can use each other, and a half-typed struct can be its own base.
  constexpr std::size_t max_depth = 16;
  for (SymbolId id = symbols().newest(scope, ""); id != SymbolId::none; id = symbols()[id].previous) {
    if (depth >= max_depth || std::ranges::contains(open_links_, id)) continue;
    const Symbol& link = symbols()[id];
    budget_->spend(depth, link.node.first_token().range);
    open_links_.push_back(id);
    if (link.members != ScopeId::none) {
      collect(link.members, query, nullptr, {}, found, depth + 1);
    } else if (const Ty base = resolve_again(link.type, link.node, link, bindings);
               base->members != ScopeId::none) {
      collect(base->members, {query.name, query.wanted}, base, base->bindings, found, depth + 1);
    }
    open_links_.pop_back();
  }
}

Meaning Resolver::meaning_of(SyntaxNode node, Wanted wanted, const Context& context) {
  if (node.is(SyntaxKind::member) && dialect().grammar().has_dotted_paths) {
    const Meaning outer = meaning_of(node.child(0), Wanted::scope, context);
    return outer.has_members() ? meaning_after(&outer, node.child(1), wanted, context) : Meaning{};
  }
  std::optional<Meaning> meaning;
  const std::span<const SyntaxNode> segments = segments_of(node);
  for (const SyntaxNode& segment : segments) {
    const Wanted here = &segment == &segments.back() ? wanted : Wanted::scope;
    meaning = meaning_after(meaning ? &*meaning : nullptr, segment, here, context);
  }
  return meaning ? std::move(*meaning) : Meaning{};
}

Meaning Resolver::meaning_after(const Meaning* qualifier, SyntaxNode name, Wanted wanted,
                                const Context& context) {
  const std::string_view word = name.token().text;
  Meaning meaning;
  if (!name.is(SyntaxKind::name) || (qualifier != nullptr && !qualifier->has_members())) return meaning;
  if (qualifier == nullptr) {
    const bool is_from_root = name.parent().is(SyntaxKind::path) && name.parent().first_token().is("::");
    meaning.found = is_from_root ? look_up(word, wanted, {}) : look_up(word, wanted, context);
  } else if (qualifier->type) {
    meaning.found = members_named(qualifier->type, word, wanted);
  } else {
    collect(qualifier->name_space, {word, wanted}, nullptr, {}, meaning.found);
  }

  if (!meaning.found.empty()) {
    const Symbol& symbol = symbols()[meaning.found.front().symbol];
    if (symbol.is_type()) meaning.type = type_named_by(meaning.found.front(), name, context);
    if (symbol.is(SymbolKind::name_space)) meaning.name_space = symbol.members;
  } else if (wanted != Wanted::constant && (qualifier == nullptr || !qualifier->type)) {
    meaning.type =
        builtin_named_by(name, qualifier != nullptr ? symbols().prefix_of(qualifier->name_space) : "", context);
  }
  return meaning;
}

}  // namespace core
