#include <algorithm>

#include "core/base/text.hpp"
#include "core/host/csharp/csharp_layout.hpp"

namespace core::csharp {
namespace {

Result<HostInteger> value_or_reason(std::optional<HostInteger> value, const Scope& scope,
                                    const HostNode& expression) {
  if (value) return *value;
  return fail("the value of '{}' at {} cannot be worked out: write it with numbers and constants",
              excerpt_of(expression), HostSyntax{scope.file, expression}.place());
}

}  // namespace

Result<Bytes> LayoutReader::evaluate_count(const Scope& scope, const HostNode& expression) {
  return evaluate(scope, expression)
      .and_then([&](HostInteger value) {
        const bool is_count = value >= 0 && std::in_range<std::int32_t>(value);
        return value_or_reason(is_count ? std::optional{value} : std::nullopt, scope, expression);
      })
      .transform([](HostInteger value) { return static_cast<Bytes>(value); });
}

Result<HostInteger> LayoutReader::evaluate(const Scope& scope, const HostNode& expression) {
  return budget_.spend_on([&]() -> Result<HostInteger> {
    const std::string_view kind = expression.kind();
    if (kind == "integer_literal")
      return value_or_reason(integer_literal_value(expression.text()), scope, expression);
    if (kind == "parenthesized_expression") return evaluate(scope, expression.first());
    if (kind == "cast_expression")
      return evaluate_as(scope, expression.field("value"), expression.field("type"));
    if (kind == "prefix_unary_expression" || kind == "binary_expression")
      return evaluate_operation(scope, expression);
    if (kind == "sizeof_expression") {
      return read_type(scope, expression.field("type"), true).transform([](const SizedType& sized) {
        return static_cast<HostInteger>(sized.type.size);
      });
    }
    if (path_of(expression).empty()) return value_or_reason({}, scope, expression);
    return names_->resolve(scope, expression, Wanted::constant, budget_)
        .and_then([this](const Meaning& constant) { return evaluate_constant(*constant.parts.front()); });
  });
}

Result<HostInteger> LayoutReader::evaluate_operation(const Scope& scope, const HostNode& expression) {
  return evaluate(scope, expression.first()).and_then([&](HostInteger left) -> Result<HostInteger> {
    if (expression.kind() == "prefix_unary_expression") {
      const bool is_complement = static_cast<bool>(expression.child("~"));
      return value_or_reason(
          apply_operation(is_complement ? "-" : expression.text().substr(0, 1), is_complement ? -1 : 0, left),
          scope, expression);
    }
    return evaluate(scope, expression.field("right")).and_then([&](HostInteger right) {
      return value_or_reason(apply_operation(expression.field("operator").text(), left, right), scope,
                             expression);
    });
  });
}

/// Outside `unchecked`, which is not evaluated, a constant that does not fit its type does not compile.
Result<HostInteger> LayoutReader::evaluate_as(const Scope& scope, const HostNode& value, const HostNode& type) {
  return read_type(scope, type).and_then([&](const SizedType& sized) {
    return sized.type.kind == HostKind::integer ? evaluate(scope, value) : value_or_reason({}, scope, value);
  });
}

Result<HostInteger> LayoutReader::evaluate_constant(const Declaration& constant) {
  const Scope& scope = *constant.scope;
  if (constant.is_damaged) return fail("{} has a syntax error in it or just before it", constant.describe());
  if (constant.node.kind() == "field_declaration") {
    return evaluate_as(scope, constant.identifier.parent().children().back(),
                       constant.node.child("variable_declaration").field("type"));
  }
  HostNode last_stated;
  HostInteger steps = -1;
  for (const auto& [member, is_conditional] : members_in(scope.type.field("body"))) {
    if (is_conditional) return fail("{} depends on an #if", constant.describe());
    ++steps;
    if (const HostNode value = member.field("value")) {
      last_stated = value;
      steps = 0;
    }
    if (member == constant.node) break;
  }
  if (!last_stated) return steps;
  return evaluate(scope, last_stated).and_then([&](HostInteger stated) {
    return value_or_reason(apply_operation("+", stated, steps), scope, last_stated);
  });
}

}  // namespace core::csharp
