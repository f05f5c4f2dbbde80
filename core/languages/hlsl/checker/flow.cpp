#include "core/languages/hlsl/checker/flow.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace core::hlsl {
namespace {

using enum SyntaxKind;

bool is_logical(SyntaxNode node) {
  return node.is(binary) && is_one_of(operator_after(node.child(0)), {"&&", "||"});
}

bool varies_within(const ItemCheck& check, SyntaxNode node, std::size_t& fuel);

bool name_varies(const ItemCheck& check, SyntaxNode node, std::size_t& fuel) {
  const Symbol* symbol = check.body().symbol_of(node);
  if (symbol == nullptr) return false;
  if (symbol->is(SymbolKind::function)) return !check.symbols().is_builtin(symbol->first);
  if (symbol->is(SymbolKind::local) && symbol->is_const)
    return varies_within(check, symbol->node.child(initializer).child(0), fuel);
  const bool is_value = symbol->is(SymbolKind::local) || symbol->is(SymbolKind::parameter) ||
                        symbol->is(SymbolKind::variable) || symbol->is(SymbolKind::field);
  // Its typedef may be const, which a constant's initializer would show.
  const SyntaxNode type_name = name_in(symbol->node.parent().child(type));
  const bool may_be_const =
      symbol->node.child(initializer) && check.symbols().class_of(type_name.token().text) != NameClass::other &&
      check.symbols()[check.symbols().newest(ScopeId::global, type_name.token().text)].is(SymbolKind::alias);
  return is_value && !may_be_const &&
         !(symbol->is_const && (symbol->is_static || symbol->node.child(initializer)));
}

bool varies_within(const ItemCheck& check, SyntaxNode node, std::size_t& fuel) {
  if (fuel == 0) return false;
  --fuel;
  const auto part_varies = [&](SyntaxNode part) { return varies_within(check, part, fuel); };
  switch (node.kind()) {
    case name:
    case path: return name_varies(check, node, fuel);
    case member: return !node.child(1).token().is("Length") && part_varies(node.child(0));
    case conditional: return part_varies(node.child(0));
    case sequence: return part_varies(node.last_child());
    case size_of:
    case type: return false;
    default:
      return is_logical(node) ? std::ranges::all_of(node.children(), part_varies)
                              : std::ranges::any_of(node.children(), part_varies);
  }
}

/// Which ways a condition is sure to be able to go. Neither, when it may be a constant that we cannot work out.
struct Ways {
  bool holds = false;
  bool fails = false;
};

Ways ways_of(const ItemCheck& check, SyntaxNode test) {
  if (!test) return {.holds = true};
  if (const std::optional<Number> value = check.body().value_of(test).and_then(&Constant::scalar))
    return {value->is_true(), !value->is_true()};
  const bool is_open = varies(check, test);
  return {is_open, is_open};
}

class PathFinder {
 public:
  explicit PathFinder(const ItemCheck& check) : check_(&check) {}

  bool completes(SyntaxNode node) {
    switch (node.kind()) {
      case block: return block_completes(node, true);
      case attributed_statement: return completes(node.last_child());
      case return_statement: return false;
      case jump_statement:
        breaks_ |= node.token().is("break");
        continues_ |= node.token().is("continue");
        return node.token().is("discard");
      case if_statement: return if_completes(node);
      case for_statement:
      case while_statement:
      case do_statement: return loop_completes(node);
      case switch_statement: return switch_completes(node);
      default: return !mentions(node.tokens(), {"IgnoreHit", "AcceptHitAndEndSearch"});
    }
  }

 private:
  bool block_completes(SyntaxNode node, bool is_reached) {
    for (const SyntaxNode statement : node.children())
      is_reached = statement.is(case_label) || (is_reached && completes(statement));
    return is_reached;
  }

  bool if_completes(SyntaxNode node) {
    bool some_branch_does = false;
    for (std::size_t at = 0; at < node.children().size(); at += 2) {
      if (!node.child(at).is(condition)) return completes(node.child(at)) || some_branch_does;
      const Ways ways = ways_of(*check_, node.child(at));
      some_branch_does |= ways.holds && completes(node.child(at + 1));
      if (!ways.fails) return some_branch_does;
    }
    return true;
  }

  bool loop_completes(SyntaxNode node) {
    const Ways ways = ways_of(*check_, node.child(condition));
    PathFinder inside{*check_};
    if (!node.is(do_statement)) {
      if (ways.holds && !ways.fails) inside.completes(node.last_child());
      return ways.fails || inside.breaks_;
    }
    const bool reaches_test = inside.completes(node.child(0)) || inside.continues_;
    return inside.breaks_ || (reaches_test && ways.fails);
  }

  bool switch_completes(SyntaxNode node) {
    const SyntaxNode cases = node.child(block);
    const SyntaxNode selector = node.child(condition).child(0);
    if (!cases || !varies(*check_, selector)) return false;
    PathFinder inside{*check_};
    const bool falls_out = inside.block_completes(cases, false);
    continues_ |= inside.continues_;
    // One that lists every enumerator needs no default.
    const Ty& selected = check_->type_of(selector);
    const bool misses_value = selected->is(TyKind::numeric) && selected->declaration == SymbolId::none &&
                              !mentions(cases.tokens(), {"default"});
    return falls_out || inside.breaks_ || misses_value;
  }

  const ItemCheck* check_;
  bool breaks_ = false;
  bool continues_ = false;
};

}  // namespace

bool varies(const ItemCheck& check, SyntaxNode expression) {
  std::size_t fuel = 4 * limits::nesting;
  return varies_within(check, expression, fuel);
}

bool can_complete(const ItemCheck& check, SyntaxNode statement) {
  return PathFinder{check}.completes(statement);
}

bool is_reachable(const ItemCheck& check, SyntaxNode node) {
  for (; node.parent(); node = node.parent()) {
    const SyntaxNode outer = node.parent();
    if (outer.is(size_of)) return false;
    const bool is_chosen = outer.is(conditional) || is_logical(outer);
    for (const SyntaxNode before : outer.children()) {
      if (before == node) break;
      if (before.is(condition) || is_chosen ? !varies(check, before)
                                            : outer.is(block) && !can_complete(check, before))
        return false;
    }
  }
  return true;
}

}  // namespace core::hlsl
