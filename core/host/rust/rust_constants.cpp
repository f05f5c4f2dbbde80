#include <algorithm>

#include "core/base/text.hpp"
#include "core/host/rust/rust_layout.hpp"

namespace core::rust {
namespace {

std::unexpected<Error> not_evaluated(const Scope& scope, const HostNode& expression) {
  return fail("the value of '{}' at {} cannot be worked out: write it with numbers and constants",
              excerpt_of(expression), HostSyntax{scope.file, expression}.place());
}

Result<HostInteger> value_or_reason(std::optional<HostInteger> value, const Scope& scope,
                                    const HostNode& expression) {
  if (!value) return not_evaluated(scope, expression);
  return *value;
}

}  // namespace

Result<std::uint64_t> LayoutReader::evaluate_length(const Scope& scope, const HostNode& expression) {
  return evaluate(scope, expression).and_then([&](HostInteger value) -> Result<std::uint64_t> {
    if (value < 0) return not_evaluated(scope, expression);
    return static_cast<std::uint64_t>(value);
  });
}

Result<HostInteger> LayoutReader::evaluate(const Scope& scope, const HostNode& expression) {
  return budget_.spend_on([&]() -> Result<HostInteger> {
    const std::string_view kind = expression.kind();
    if (kind == "integer_literal")
      return value_or_reason(integer_literal_value(expression.text()), scope, expression);
    if (is_one_of(kind, {"parenthesized_expression", "block"}) && expression.children().size() == 1)
      return evaluate(scope, expression.first());
    if (kind == "type_cast_expression")
      return evaluate_as(scope, expression.field("value"), expression.field("type"));
    if (kind == "unary_expression" || kind == "binary_expression") return evaluate_operation(scope, expression);
    return kind == "call_expression" ? evaluate_call(scope, expression) : evaluate_path(scope, expression);
  });
}

Result<HostInteger> LayoutReader::evaluate_operation(const Scope& scope, const HostNode& expression) {
  return evaluate(scope, expression.first()).and_then([&](HostInteger left) -> Result<HostInteger> {
    if (expression.kind() == "unary_expression") {
      if (expression.child("*")) return not_evaluated(scope, expression);
      return value_or_reason(apply_operation("-", expression.child("!") ? -1 : 0, left), scope, expression);
    }
    return evaluate(scope, expression.field("right")).and_then([&](HostInteger right) {
      return value_or_reason(apply_operation(expression.field("operator").text(), left, right), scope,
                             expression);
    });
  });
}

/// Only a value that the type holds as it is.
Result<HostInteger> LayoutReader::evaluate_as(const Scope& scope, const HostNode& value, const HostNode& type) {
  return evaluate(scope, value).and_then([&](HostInteger number) -> Result<HostInteger> {
    const std::string_view name = type.text();
    const bool is_signed = type.kind() == "primitive_type" && name.starts_with('i');
    const bool is_cast = value.parent().kind() == "type_cast_expression";
    const Result<SizedType> sized = name.ends_with("size") && type.kind() == "primitive_type"
                                        ? sized_scalar(HostKind::integer, 4)
                                        : read_type(scope, type);
    if (!sized) return std::unexpected(sized.error());
    // An alias's sign is not known here.
    const bool is_unsigned = type.kind() == "primitive_type" && !is_signed;
    const Bytes bits = std::min<Bytes>(sized->type.size * 8, 63) - (is_unsigned ? 0 : 1);
    const bool fits = number < 0 ? is_signed && !is_cast : number >> bits == 0;
    if (sized->type.kind != HostKind::integer || !fits) return not_evaluated(scope, value);
    return number;
  });
}

Result<HostInteger> LayoutReader::evaluate_path(const Scope& scope, const HostNode& path) {
  const QualifiedName name = path_of(path);
  if (name.empty()) return not_evaluated(scope, path);
  const Result<Meaning> meaning = modules_->resolve(scope, name, Namespace::values, budget_);
  if (!meaning) return std::unexpected(meaning.error());
  const Item* item = meaning->item;
  if (item == nullptr || item->is_damaged) return not_evaluated(scope, path);
  if (!meaning->variant.empty()) return evaluate_variant(*item, meaning->variant);
  if (item->kind != ItemKind::constant) return not_evaluated(scope, path);
  return evaluate_as(*item->scope, item->node.field("value"), item->node.field("type"));
}

Result<HostInteger> LayoutReader::evaluate_call(const Scope& scope, const HostNode& call) {
  const HostNode function = call.field("function");
  const HostNode argument = call.field("arguments").first();
  if (function.kind() == "field_expression" && argument) {
    return evaluate(scope, function.field("value")).and_then([&](HostInteger left) {
      return evaluate(scope, argument).and_then([&](HostInteger right) {
        return value_or_reason(apply_operation(function.field("field").text(), left, right), scope, call);
      });
    });
  }
  const QualifiedName name = path_of(function.field("function"));
  if (function.kind() != "generic_function" || name.empty()) return not_evaluated(scope, call);
  const Meaning meaning = modules_->resolve(scope, name, Namespace::values, budget_).value_or(Meaning{});
  const std::string_view measure = measuring_function(meaning.external);
  if (measure.empty()) return not_evaluated(scope, call);
  const bool was_serialized = std::exchange(is_serialized_, false);
  const Result<SizedType> type = read_type(scope, function.field("type_arguments").first());
  is_serialized_ = was_serialized;
  return type.transform([&](const SizedType& sized) {
    return static_cast<HostInteger>(measure == "size_of" ? sized.type.size : sized.alignment);
  });
}

Result<HostInteger> LayoutReader::evaluate_variant(const Item& enumeration, const std::string& name) {
  const Scope& scope = *enumeration.scope;
  HostNode last_stated;
  HostInteger steps = -1;
  for (const Member& variant : members_in(enumeration.node.field("body"))) {
    if (find_attribute(variant.attributes, "cfg") != nullptr) break;
    ++steps;
    if (const HostNode value = variant.node.field("value")) {
      last_stated = value;
      steps = 0;
    }
    if (plain_identifier(variant.node.field("name")) != name) continue;
    if (!last_stated) return steps;
    return evaluate(scope, last_stated).and_then([&](HostInteger stated) {
      return value_or_reason(apply_operation("+", stated, steps), scope, last_stated);
    });
  }
  return fail("the value of '{}::{}' at {} cannot be worked out", enumeration.name, name,
              HostSyntax{scope.file, enumeration.identifier}.place());
}

}  // namespace core::rust
