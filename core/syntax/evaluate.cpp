#include "core/syntax/evaluate.hpp"

#include <algorithm>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"

namespace core {
namespace {

using Value = std::optional<Constant>;

/// 0 for what is not a binary operator.
int precedence_of(std::string_view op) {
  static constexpr auto levels =
      names("||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %");
  if (op.empty() || is_one_of(op, {")", "]", ",", "}", "?", ":"})) return 0;
  const auto* level = std::ranges::find_if(
      levels, [op](std::string_view operators) { return std::ranges::contains(split(operators, ' '), op); });
  return level == levels.end() ? 0 : static_cast<int>(level - levels.begin()) + 1;
}

Value of_number(std::optional<Number> number) {
  return number.transform([](const Number& known) { return Constant{{known}}; });
}

Value computed_from(Value result, std::initializer_list<const Value*> operands) {
  for (const Value* operand : operands) {
    const bool specialized = *operand && (*operand)->specialization != Specialization::none;
    if (result && specialized) result->specialization = Specialization::expression;
  }
  return result;
}

Value apply(std::string_view op, const Value& left, const Value& right) {
  const std::optional<Number> first = left.and_then(&Constant::scalar);
  const std::optional<Number> second = right.and_then(&Constant::scalar);
  if (!first) return std::nullopt;
  // The side that is never evaluated may be unknown, or divide by zero.
  const bool decided = (op == "&&" && !first->is_true()) || (op == "||" && first->is_true());
  if (!second && !decided) return std::nullopt;
  return computed_from(of_number(first->apply(op, second.value_or(*first))), {&left, &right});
}

Value choose(const Value& condition, const Value& if_true, const Value& if_false) {
  const std::optional<Number> truth = condition.and_then(&Constant::scalar);
  if (!truth) return std::nullopt;
  return computed_from(truth->is_true() ? if_true : if_false, {&condition, &if_true, &if_false});
}

Value element_of(const Value& whole, std::optional<std::uint64_t> index) {
  if (!whole || !index || *index >= whole->numbers.size()) return std::nullopt;
  return computed_from(Constant{{whole->numbers[*index]}}, {&whole});
}

Value concatenated(const std::vector<Value>& parts) {
  Value whole = Constant{};
  for (const Value& part : parts) {
    if (!part || whole->numbers.size() > limits::members) return std::nullopt;
    whole->numbers.append_range(part->numbers);
    whole = computed_from(std::move(whole), {&part});
  }
  return whole;
}

Value converted(const Value& value, const Type& type) {
  return computed_from(value ? convert(*value, type) : std::nullopt, {&value});
}

Value call_builtin(std::string_view name, const std::vector<Value>& arguments) {
  if (arguments.size() == 2 && (name == "min" || name == "max")) {
    return choose(apply(name == "min" ? "<" : ">", arguments[0], arguments[1]), arguments[0], arguments[1]);
  }
  if (arguments.size() == 1 && name == "abs") {
    return call_builtin("max", {arguments[0], apply("-", of_number(Number{}), arguments[0])});
  }
  if (arguments.size() == 3 && name == "clamp") {
    return call_builtin("min", {call_builtin("max", {arguments[0], arguments[1]}), arguments[2]});
  }
  return std::nullopt;
}

/// An unknown value is not a syntax error: `0 && unknown` is still 0.
class Evaluator {
 public:
  Evaluator(Tokens tokens, const ConstantScope& scope) : tokens_(tokens), scope_(&scope) {}

  Value run() {
    Value value = conditional();
    return malformed_ || at_ != tokens_.size() ? std::nullopt : std::move(value);
  }

 private:
  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const {
    static const Token end;
    return !malformed_ && at_ + ahead < tokens_.size() ? tokens_[at_ + ahead] : end;
  }

  bool accept(std::string_view text) {
    if (!peek().is(text)) return false;
    ++at_;
    return true;
  }

  void expect(std::string_view text) { malformed_ = !accept(text); }

  Value nested(Value (Evaluator::*parse)()) {
    malformed_ |= depth_ >= 2 * limits::nesting;
    if (malformed_) return std::nullopt;
    ++depth_;
    Value value = (this->*parse)();
    --depth_;
    return value;
  }

  Value conditional() {
    Value condition = binary(1);
    if (!accept("?")) return condition;
    const Value if_true = nested(&Evaluator::conditional);
    expect(":");
    return choose(condition, if_true, nested(&Evaluator::conditional));
  }

  Value binary(int lowest) {
    Value left = unary();
    while (true) {
      const bool shifts_right = peek().is(">") && peek(1).is(">") && !peek(1).after_space;
      const std::string_view op = shifts_right ? ">>" : peek().text;
      const int precedence = precedence_of(op);
      if (precedence < lowest) return left;
      at_ += shifts_right ? 2 : 1;
      left = apply(op, left, binary(precedence + 1));
    }
  }

  Value unary() {
    if (const std::string_view op = peek().text; is_one_of(op, {"+", "-", "!", "~"})) {
      ++at_;
      const Value operand = nested(&Evaluator::unary);
      const std::optional<Number> number = operand.and_then(&Constant::scalar);
      return computed_from(of_number(number ? number->apply(op) : std::nullopt), {&operand});
    }
    if (peek().is("(") && peek(1).is_name() && peek(2).is(")")) {
      if (const TypeRef type = type_named(std::string{peek(1).text})) {
        at_ += 3;
        return converted(nested(&Evaluator::unary), *type);
      }
    }
    return postfix(primary());
  }

  Value postfix(Value value) {
    while (true) {
      if (accept("[")) {
        value = element_of(value, nested(&Evaluator::conditional).and_then(&Constant::natural));
        expect("]");
      } else if (peek().is(".") && peek(1).is_name()) {
        const std::string_view component = peek(1).text;
        at_ += 2;
        const std::size_t index = std::string_view{"xyzwrgba"}.find(component);
        const bool known = component.size() == 1 && index != std::string_view::npos;
        value = element_of(value, known ? std::optional{index % 4} : std::nullopt);
      } else {
        return value;
      }
    }
  }

  Value primary() {
    if (peek().kind == TokenKind::number) return literal(tokens_[at_++].text);
    if (accept("{")) return concatenated(list("}"));
    if (accept("(")) {
      Value inner = nested(&Evaluator::conditional);
      expect(")");
      return inner;
    }
    if (accept("sizeof")) return size_of();

    const std::string name = qualified_name();
    if (name == "true" || name == "false") return literal(name == "true" ? "1" : "0");
    const TypeRef type = peek().is("(") || peek().is("[") ? type_named(name) : nullptr;
    if (type && accept("[")) return array_constructor(type);
    if (!accept("(")) return scope_->value(name);
    const std::vector<Value> arguments = list(")");
    return type ? converted(concatenated(arguments), *type) : call_builtin(name, arguments);
  }

  [[nodiscard]] Value literal(std::string_view text) const {
    std::optional<Number> number = Number::parse(text);
    if (number && scope_->wide_literals && !number->is_real()) {
      const bool is_unsigned = text.find_first_of("uU") != std::string_view::npos;
      number = number->converted_to(is_unsigned ? Scalar::uint64 : Scalar::int64);
    }
    return of_number(number);
  }

  /// GLSL's `int[3](1, 2, 3)`, after the `[`.
  Value array_constructor(const TypeRef& element) {
    list("]");
    expect("(");
    return converted(concatenated(list(")")), *make_array(element, 0));
  }

  Value size_of() {
    expect("(");
    const TypeRef type = type_named(qualified_name());
    expect(")");
    const std::optional<Bytes> size = type && scope_->size_of ? scope_->size_of(type) : std::nullopt;
    if (!size) return std::nullopt;
    return of_number(Number::of_integer(static_cast<std::int64_t>(*size), Scalar::uint32));
  }

  std::vector<Value> list(std::string_view closer) {
    std::vector<Value> items;
    while (!malformed_ && !accept(closer)) {
      items.push_back(nested(&Evaluator::conditional));
      if (!peek().is(closer)) expect(",");
    }
    return items;
  }

  std::string qualified_name() {
    std::string name = accept("::") ? "::" : "";
    while (peek().is_name()) {
      name += tokens_[at_++].text;
      if (!accept("::")) return name;
      name += "::";
    }
    malformed_ = true;
    return {};
  }

  [[nodiscard]] TypeRef type_named(const std::string& name) const {
    return scope_->type ? scope_->type(name) : nullptr;
  }

  Tokens tokens_;
  const ConstantScope* scope_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  bool malformed_ = false;
};

}  // namespace

std::optional<Constant> evaluate(Tokens expression, const ConstantScope& scope) {
  return Evaluator{expression, scope}.run();
}

}  // namespace core
