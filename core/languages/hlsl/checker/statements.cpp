// Conditions, jumps, switches and returns.
#include <algorithm>
#include <set>

#include "core/languages/hlsl/checker/flow.hpp"
#include "core/languages/hlsl/checker/types.hpp"

namespace core::hlsl {
namespace {

using enum SyntaxKind;

void check_condition(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode test = node.child(0);
  const Ty& given = check.type_of(test);
  if (is_vector_or_matrix(given) && !node.parent().is(switch_statement)) {
    check.report(test, "a condition must be a scalar, and this is '{}': wrap it in any() or all()",
                 name_of(given));
  } else if (is_no_number(given, check.symbols()) || is_vector_or_matrix(given)) {
    check.report(test, "a condition must be a scalar, and this is '{}': test one part of it", name_of(given));
  }
}

bool is_in_loop(SyntaxNode node) {
  return node.ancestor(for_statement) || node.ancestor(while_statement) || node.ancestor(do_statement);
}

void check_jump(const ItemCheck& check, SyntaxNode node) {
  if (node.token().is("discard") || is_in_loop(node)) return;
  if (node.token().is("continue")) check.report(token_of(node), "'continue' is not in a loop: use 'return'");
  if (node.token().is("break") && !node.ancestor(switch_statement))
    check.report(token_of(node), "'break' is not in a loop or a switch: use 'return'");
}

void check_cases(const ItemCheck& check, SyntaxNode cases) {
  std::set<std::optional<std::uint64_t>> seen;  // the default is the empty one
  SyntaxNode initialized;
  for (const SyntaxNode statement : cases.children()) {
    if (statement.is(variables) && statement.child(declarator).child(initializer) &&
        !has_keyword(statement, "static"))
      initialized = statement.child(declarator);
    if (!statement.is(case_label)) continue;
    const SyntaxNode value = statement.child(0);
    const std::optional<std::uint64_t> number = check.body().value_of(value).and_then(&Constant::natural);
    if (value && (varies(check, value) || is_floating_point(check.type_of(value)))) {
      check.report(value, "a case must be a constant integer: use 'if' for this one");
    } else if ((number || !value) && !seen.insert(number).second) {
      check.report(statement, "the switch has this label already: remove one");
    } else if (initialized && !check.is_template()) {
      check
          .report(statement, "this label jumps over the initialization of '{}': put that case in braces",
                  std::exchange(initialized, {}).token().text)
          .since = since::dxc;
    } else if (statement == cases.last_child()) {
      check.report(statement, "a label needs a statement: add 'break;'");
    }
  }
}

void check_return(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode inner = node.ancestor(function);  // a method of a local struct
  const SyntaxNode owner = inner ? inner : check.item().node;
  const std::string_view called = last_name_of(name_in(owner)).token().text;
  const Ty& result = check.type_of(owner);
  const SyntaxNode value = node.child(0);
  // A conversion operator has its type in its name.
  if (!result->is_known() || !owner.child(type)) return;
  if (!result->is(TyKind::nothing)) {
    if (value) check_conversion(check, value, result, fmt::format("'{}' returns", called));
    if (!value) check.report(node, "'{}' returns '{}': give a value here", called, name_of(result));
  } else if (value && check.type_of(value)->is_known() && !check.type_of(value)->is(TyKind::nothing)) {
    check.report(value, "'{}' returns nothing: drop this value, or give the function a type", called);
  }
}

void check_end(const ItemCheck& check, SyntaxNode code) {
  const SyntaxNode owner = check.item().node;
  const Ty& result = check.type_of(owner);
  if (!result->is_known() || result->is(TyKind::nothing) || check.is_template() || !can_complete(check, code))
    return;
  check.report(TokenRange{code.range().end - 1, code.range().end},
               "'{}' can end here without returning its '{}': add a 'return'",
               last_name_of(name_in(owner)).token().text, name_of(result));
}

}  // namespace

void check_statement(const ItemCheck& check, SyntaxNode statement) {
  switch (statement.kind()) {
    case condition: return check_condition(check, statement);
    case jump_statement: return check_jump(check, statement);
    case switch_statement: return check_cases(check, statement.child(block));
    case return_statement: return check_return(check, statement);
    case case_label:
      if (!statement.ancestor(switch_statement))
        check.report(statement, "this label is not in a switch: move it into one");
      return;
    case block:
      if (!statement.parent()) check_end(check, statement);
      return;
    default: return;
  }
}

}  // namespace core::hlsl
