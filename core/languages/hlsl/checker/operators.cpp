// Operators, assignments, casts and indices.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/flow.hpp"
#include "core/languages/hlsl/checker/lvalues.hpp"
#include "core/languages/hlsl/checker/types.hpp"
#include "core/sema/conversions.hpp"

namespace core::hlsl {
namespace {

bool is_bitwise(std::string_view op) { return is_one_of(op, {"&", "|", "^", "<<", ">>", "~"}); }

bool is_boolean(const Ty& type) {
  return type->is(TyKind::numeric) && type->component.scalar == Scalar::boolean;
}

bool may_overload(const Ty& type, const SymbolTable& symbols) {
  if (!type->is(TyKind::record)) return !type->is_known();
  const std::optional<std::vector<ScopeId>> scopes = member_scopes(type, symbols);
  return !scopes || symbols.newest(ScopeId::global, "operator") != SymbolId::none ||
         std::ranges::any_of(*scopes, [&](ScopeId scope) {
           const SymbolId id = symbols.newest(scope, "operator");
           return id != SymbolId::none && !symbols.is_builtin(id);
         });
}

/// False when it has reported the operand.
bool check_operand(const ItemCheck& check, std::string_view op, TokenRange where, const Ty& type) {
  if (is_no_number(type, check.symbols())) {
    check.report(
        where, "'{}' takes scalars, vectors and matrices, and this is '{}': {}", op, name_of(type),
        type->is(TyKind::array) ? "index the array" : "give it a number, such as a member or an element");
    return false;
  }
  if (is_bitwise(op) && is_floating_point(type)) {
    check.report(where,
                 "'{}' takes integers, and this is '{}': convert it with a cast, or take its bits with asuint",
                 op, name_of(type));
    return false;
  }
  if ((op == "&&" || op == "||") && is_vector_or_matrix(type)) {
    check
        .report(where, "'{}' takes scalars, and this is '{}': use {}(a, b)", op, name_of(type),
                op == "&&" ? "and" : "or")
        .since = since::hlsl_2021;
    return false;
  }
  return true;
}

bool check_pair(const ItemCheck& check, std::string_view op, TokenRange before, const Ty& left,
                SyntaxNode operand) {
  const Ty& right = check.type_of(operand);
  if (may_overload(left, check.symbols()) ||
      (right->is(TyKind::record) && may_overload(right, check.symbols())))
    return true;
  if (!check_operand(check, op, before, left) || !check_operand(check, op, operand.range(), right))
    return false;
  if (!left->is(TyKind::numeric) || !right->is(TyKind::numeric) || shape_converts(left->shape, right->shape) ||
      shape_converts(right->shape, left->shape))
    return true;
  check.report(TokenRange{before.begin, operand.range().end},
               "'{}' works component by component, and '{}' and '{}' differ in shape: {}", op, name_of(left),
               name_of(right), op == "*" ? "for their product, use mul(a, b)" : "give both one shape");
  return false;
}

void check_binary(const ItemCheck& check, SyntaxNode node) {
  Ty left = check.type_of(node.child(0));
  for (std::size_t at = 1; at < node.children().size(); ++at) {
    const SyntaxNode before = node.child(at - 1);
    const std::string_view op = operator_after(before);
    if (op == "^^") {
      check.report(TokenRange{before.range().end, before.range().end + 1},
                   "HLSL has no '^^': use '!=' on two bools");
      return;
    }
    if (!check_pair(check, op, {node.range().begin, before.range().end}, left, node.child(at))) return;
    const Ty& right = check.type_of(node.child(at));
    const bool are_numbers = left->is(TyKind::numeric) && right->is(TyKind::numeric);
    left = are_numbers ? binary_result(op, left, right, *check.source().options().dialect) : unknown_ty();
  }
}

void check_unary(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode operand = node.child(0);
  const std::string_view op = node.token().text;
  const Ty& type = check.type_of(operand);
  if (may_overload(type, check.symbols()) || !check_operand(check, op, operand.range(), type)) return;
  if ((op != "++" && op != "--") || check_writable(check, operand, "cannot change") != nullptr) return;
  if (is_boolean(type)) check.report(node, "'{}' does not take a bool: assign true or false", op);
}

void check_assignment(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode target = node.child(0);
  const Ty& type = check.type_of(target);
  const std::string_view whole = operator_after(target);
  const std::string_view op = whole.substr(0, whole.size() - 1);
  if (type->is(TyKind::record) && may_overload(type, check.symbols()) && !op.empty()) return;
  if (check_writable(check, target, "cannot assign to") != nullptr) return;
  if (!op.empty() && !check_pair(check, op, target.range(), type, node.child(1))) return;
  if (is_boolean(type) && is_one_of(op, {"+", "-", "*", "/"})) {
    check.report(target, "'{}' does not take a bool: use '|=' or '&='", whole);
  } else if (op.empty() || (type->declaration == SymbolId::none &&
                            !may_overload(check.type_of(node.child(1)), check.symbols()))) {
    check_conversion(check, node.child(1), type, "the left side is");
  }
}

void check_conditional(const ItemCheck& check, SyntaxNode node) {
  const SymbolTable& symbols = check.symbols();
  const Ty& test = check.type_of(node.child(0));
  if (!check_operand(check, "?", node.child(0).range(), test)) return;
  if (is_vector_or_matrix(test)) {
    check
        .report(node.child(0), "'?' takes a scalar condition, and this is '{}': use select(condition, a, b)",
                name_of(test))
        .since = since::hlsl_2021;
    return;
  }
  const Ty& first = check.type_of(node.child(1));
  const Ty& second = check.type_of(node.child(2));
  if (!is_understood(first, symbols) || !is_understood(second, symbols)) return;
  if (first->is(TyKind::numeric) && second->is(TyKind::numeric)) {
    if (!shape_converts(first->shape, second->shape) && !shape_converts(second->shape, first->shape))
      check.report(node, "'?' cannot choose between '{}' and '{}': give both one shape", name_of(first),
                   name_of(second));
  } else if (!is_builtin_record(first, symbols) || !is_builtin_record(second, symbols)) {
    check.report(node, "'?' cannot choose between '{}' and '{}': use 'if'", name_of(first), name_of(second));
  }
}

void check_cast(const ItemCheck& check, SyntaxNode node) {
  const Ty& to = check.type_of(node.child(0));
  const Ty& from = check.type_of(node.child(1));
  if (!check.body().is_type(node.child(0)) || !is_understood(from, check.symbols()) || to->is(TyKind::nothing))
    return;
  const std::optional<std::uint64_t> have = scalar_count(from);
  const std::optional<std::uint64_t> want = scalar_count(to);
  if (from->is(TyKind::numeric) && to->is(TyKind::numeric)) {
    if (!shape_converts(from->shape, to->shape))
      check.report(node, "'{}' cannot be cast to '{}': build one with {}(...)", name_of(from), name_of(to),
                   name_of(to));
  } else if (have && want && *have > 1 && *have < *want) {
    check.report(node, "'{}' has {} components, and '{}' needs {}: set its parts one by one", name_of(from),
                 *have, name_of(to), *want);
  } else if (to->is(TyKind::numeric) && has_no_components(from)) {
    check.report(node, "'{}' cannot be cast to '{}': cast a value", name_of(from), name_of(to));
  }
}

/// The components of the index that a built-in type's `[]` takes. 0 when it has none, and empty when we cannot
/// tell.
std::optional<std::uint32_t> index_size(const Ty& record, const SymbolTable& symbols) {
  const std::optional<std::vector<ScopeId>> scopes = member_scopes(record, symbols);
  if (!scopes) return std::nullopt;
  for (const ScopeId scope : *scopes) {
    const SymbolId id = symbols.newest(scope, "operator");
    if (id == SymbolId::none) continue;
    const Ty& index = symbols.is_builtin(id) ? symbols[id].parameters.front().type : unknown_ty();
    return index->is(TyKind::numeric) ? std::optional{index->shape.size()} : std::nullopt;
  }
  return 0;
}

void check_bounds(const ItemCheck& check, SyntaxNode node, const Ty& whole) {
  const std::optional<std::uint64_t> length =
      whole->is(TyKind::array) ? whole->lowered->length : std::optional<std::uint64_t>{whole->shape.rows};
  const std::optional<Number> position = check.body().value_of(node.child(1)).and_then(&Constant::scalar);
  // Clang takes a struct's array of one element for one of any length.
  if (length.value_or(0) <= 1 || !position || position->is_real() ||
      position->natural().value_or(*length) < *length)
    return;
  if (check.is_in_body(node) && !check.is_template() && is_reachable(check, node))
    check.report(node.child(1), "this index is outside '{}': use 0 to {}", name_of(whole), *length - 1).since =
        since::strict_dxc;
}

void check_index(const ItemCheck& check, SyntaxNode node) {
  const SymbolTable& symbols = check.symbols();
  const Ty& whole = check.type_of(node.child(0));
  if (check.body().is_type(node) || !is_understood(whole, symbols)) return;
  if (node.children().size() == 1) {
    check.report(node, "the brackets are empty: put an index in them");
    return;
  }
  const bool has_elements =
      whole->is(TyKind::array) || (whole->is(TyKind::numeric) && whole->shape.kind != TypeKind::scalar);
  const std::optional<std::uint32_t> size =
      whole->is(TyKind::record) ? index_size(whole, symbols) : std::optional{has_elements ? 1U : 0U};
  if (size == 0U) {
    check.report(node, "'{}' has no elements: {}", name_of(whole),
                 name_of(whole).contains("ByteAddress") ? "use Load or Store" : "remove the index");
    return;
  }
  const SyntaxNode position = node.last_child();
  const Ty& given = check.type_of(position);
  const bool is_repeated = given->shape.size() == 1 && given->component.is_literal;
  if (size && (is_no_number(given, symbols) ||
               (given->is(TyKind::numeric) && given->shape.size() != *size && !is_repeated))) {
    check.report(position, "'{}' takes an index of type 'uint{}', and this is '{}': give it one of that shape",
                 name_of(whole), *size == 1 ? "" : std::to_string(*size), name_of(given));
  } else if (has_elements && node.children().size() == 2 && whole->shape.kind != TypeKind::matrix) {
    check_bounds(check, node, whole);
  }
}

}  // namespace

void check_operator(const ItemCheck& check, SyntaxNode node) {
  using enum SyntaxKind;
  switch (node.kind()) {
    case binary: return check_binary(check, node);
    case unary:
    case postfix: return check_unary(check, node);
    case assignment: return check_assignment(check, node);
    case conditional: return check_conditional(check, node);
    case cast: return check_cast(check, node);
    case index: return check_index(check, node);
    case list:
      if (!node.parent().is(initializer) && !node.parent().is(list))
        check.report(node,
                     "a list in braces can only initialize a variable: use a constructor, as in float2(0, 1)");
      return;
    default: return;
  }
}

}  // namespace core::hlsl
