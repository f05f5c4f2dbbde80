#include <algorithm>
#include <charconv>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/bindings/api_names.hpp"
#include "core/host/bindings/interpreter.hpp"

namespace core::flow {
namespace {

std::optional<std::int64_t> number_in(std::string_view literal) {
  std::string digits = lowercase(literal);
  std::erase(digits, '\'');
  digits.erase(digits.find_last_not_of("ulz") + 1);
  const bool is_negative = digits.starts_with('-');
  std::string_view rest = std::string_view{digits}.substr(is_negative ? 1 : 0);
  int base = rest.starts_with('0') ? 8 : 10;
  if (rest.starts_with("0x") || rest.starts_with("0b")) {
    base = rest[1] == 'x' ? 16 : 2;
    rest.remove_prefix(2);
  }
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number, base);
  if (error != std::errc{} || end != rest.data() + rest.size()) return std::nullopt;
  return is_negative ? -std::int64_t{number} : std::int64_t{number};
}

/// A folder that is unknown changes nothing, but what follows a file's name may make it another's.
Value concatenated(Value left, const Value& right) {
  if (!right.is(Kind::text)) return left.file_names().empty() ? left : Value{};
  if (!left.is(Kind::text)) return right;
  for (const SourceRange& literal : right.literals) add_unique(left.literals, literal);
  return left;
}

HostNode without_brackets(HostNode node) {
  while (node.kind() == "parenthesized_expression") node = node.first();
  return node;
}

}  // namespace

Value Operand::decayed() const {
  return value.shape == Shape::c_array && place ? pointer_to(place / "0") : value;
}

Operand Interpreter::evaluate(HostNode expression) {
  const Step step{*this};
  if (gave_up_ || !expression) return {};
  const std::string_view kind = expression.kind();
  if (kind == "identifier" || kind == "qualified_identifier") return named(name_in(expression));
  if (kind == "field_expression") return evaluate_field(expression);
  if (kind == "call_expression") return call(expression);
  if (kind == "assignment_expression") return assign(expression);
  if (kind == "parenthesized_expression") return evaluate(expression.first());
  if (kind == "cast_expression") return evaluate(expression.field("value"));
  if (kind == "comma_expression") {
    evaluate(expression.field("left"));
    return evaluate(expression.field("right"));
  }
  if (kind == "subscript_expression") {
    const Operand array = evaluate(expression.field("argument"));
    return element(array, value_of(expression.field("indices").first()).integer());
  }
  if (kind == "pointer_expression") {
    const Operand operand = evaluate(expression.field("argument"));
    if (expression.field("operator").text() == "*") return dereferenced(operand.decayed());
    if (operand.value.shape == Shape::c_array) return {operand.decayed()};
    return {pointer_to(operand.place ? operand.place : memory_.add_local("", operand.value))};
  }
  return {evaluate_rvalue(expression)};
}

Value Interpreter::evaluate_rvalue(HostNode expression) {
  const std::string_view kind = expression.kind();
  if (kind == "number_literal") return integer_value(number_in(expression.text()));
  if (is_one_of(kind, {"null", "false", "true"})) return integer_value(kind == "true" ? 1 : 0);
  if (kind == "string_literal") {
    SourceRange range = frame_.snippet->range_of(expression);
    range.begin += static_cast<SourceOffset>(expression.text().find('"') + 1);
    range.end = std::max(range.begin, range.end - 1);
    return {.kind = Kind::text, .literals = {range}};
  }
  if (kind == "concatenated_string") {
    Value text;
    for (const HostNode part : expression.children()) text = concatenated(std::move(text), value_of(part));
    return text;
  }
  if (kind == "initializer_list") return evaluate_braces(expression);
  if (kind == "compound_literal_expression") {
    const std::string_view type = expression.field("type").text();
    return converted(evaluate_braces(expression.field("value")), type);
  }
  if (kind == "binary_expression") return evaluate_binary(expression);
  if (kind == "conditional_expression") return evaluate_conditional(expression);
  if (kind == "update_expression") return update(expression);
  if (kind == "lambda_expression") return evaluate_lambda(expression);
  if (kind == "sizeof_expression") {
    const HostNode type = expression.field("type");
    return integer_value(size_of_type((type ? type : without_brackets(expression.field("value"))).text()));
  }
  if (kind == "unary_expression") {
    const std::optional<std::int64_t> number = value_of(expression.field("argument")).integer();
    const std::string_view sign = expression.field("operator").text();
    if (sign == "~") return integer_value(arithmetic("^", number, 0xFFFF'FFFF));
    return integer_value(arithmetic(sign == "!" ? "==" : sign, 0, number));
  }
  if (!is_one_of(kind, {"this", "char_literal", "raw_string_literal", "offsetof_expression"}))
    give_up_on(expression);
  return {};
}

Operand Interpreter::dereferenced(const Value& pointer) {
  if (pointer.is(Kind::text)) return {pointer};
  if (!pointer.is(Kind::pointer) && !pointer.is(Kind::shared)) return {};
  const Place place = pointer.is(Kind::shared) ? pointer.place / pointee : pointer.place;
  return {memory_.read(place), place};
}

Operand Interpreter::element(const Operand& array, std::optional<std::int64_t> index) {
  const auto key_of = [](std::optional<std::int64_t> at) { return at >= 0 ? std::to_string(*at) : any_index; };
  Place place;
  if (array.value.is(Kind::pointer)) {
    const Place& first = array.value.place;
    const std::optional<std::size_t> start = first.path.empty() ? std::nullopt : index_in(first.path.back());
    if (!start && index != 0) memory_.escape(first);
    place = start ? first.parent() / key_of(arithmetic("+", index, static_cast<std::int64_t>(*start))) : first;
  } else if (array.value.is(Kind::shared)) {
    place = array.value.place / key_of(index);
  } else if (array.value.is(Kind::aggregate)) {
    place = array.place / key_of(index);
  }
  return {place ? memory_.read(place) : array.value.member(key_of(index)), place};
}

Operand Interpreter::evaluate_field(HostNode expression) {
  const HostNode object = expression.field("argument");
  const std::string_view name = expression.field("field").text();
  if (object.kind() == "this") return named({name, frame_.owner});
  Operand whole = evaluate(object);
  if (expression.field("operator").text() == "->") whole = dereferenced(whole.decayed());
  return {whole.value.member(Key{name}), whole.place / Key{name}};
}

Operand Interpreter::assign(HostNode expression) {
  Value value = value_of(expression.field("right"));
  const Operand target = evaluate(expression.field("left"));
  std::string_view sign = expression.field("operator").text();
  sign.remove_suffix(1);
  if (!sign.empty()) {
    memory_.lose(target.value);
    value = integer_value(arithmetic(sign, target.value.integer(), value.integer()));
  } else {
    value = converted_for(std::move(value), target.place);
  }
  memory_.write(target.place, value);
  return {std::move(value), target.place};
}

Value Interpreter::update(HostNode expression) {
  const Operand target = evaluate(expression.field("argument"));
  const HostNode sign = expression.field("operator");
  const Value after = integer_value(arithmetic(sign.text().substr(1), target.value.integer(), 1));
  memory_.lose(target.value);
  memory_.write(target.place, after);
  return sign.begin() == expression.begin() || !after.is(Kind::integer) ? after : target.value;
}

Value Interpreter::evaluate_binary(HostNode expression) {
  const HostNode first = expression.field("left");
  const HostNode second = expression.field("right");
  const std::string_view sign = expression.field("operator").text();
  if (is_one_of(sign, {"&&", "||", "and", "or"})) {
    const bool is_and = sign == "&&" || sign == "and";
    const std::optional<bool> left = truth_of(first);
    if (left == !is_and) return integer_value(*left);
    std::optional<bool> right;
    branch(left.transform([](bool) { return true; }), [&] { right = truth_of(second); }, [] {});
    return left || right == !is_and ? integer_value(right) : Value{};
  }
  if (sign == "/" && first.kind() == "sizeof_expression" && second.kind() == "sizeof_expression") {
    const HostNode array = without_brackets(first.field("value"));
    const Operand operand = evaluate(array);
    const std::string_view part = trim(second.text().substr(std::string_view{"sizeof"}.size()));
    const auto is_part = [part](const std::string& text) { return part == text || part == "(" + text + ")"; };
    const std::string name{array.text()};
    const bool is_count =
        is_part(name + "[0]") || is_part("*" + name) || is_part(std::string{memory_.type_at(operand.place)});
    return is_count && operand.value.shape == Shape::c_array ? integer_value(operand.value.length) : Value{};
  }
  const Value left = value_of(first);
  const Operand operand = evaluate(second);
  const Value right = operand.decayed();
  if ((sign == "+" || sign == "/") && (left.is(Kind::text) || right.is(Kind::text)))
    return concatenated(left, right);
  if (sign == "+" && left.is(Kind::pointer)) return pointer_to(element({left}, right.integer()).place);
  if (sign == ">>" && !left.is(Kind::integer)) memory_.forget(operand.place);  // a stream may write to it
  if (sign == "+" || sign == "-") {
    memory_.lose(left);
    memory_.lose(right);
  }
  return integer_value(arithmetic(sign, left.integer(), right.integer()));
}

Value Interpreter::evaluate_conditional(HostNode expression) {
  const std::optional<bool> condition = truth_of(expression.field("condition"));
  Operand one;
  Operand other;
  branch(
      condition, [&] { one = evaluate(expression.field("consequence")); },
      [&] { other = evaluate(expression.field("alternative")); });
  // The result may be bound to a reference, and written through that.
  for (const Operand* side : {&one, &other}) {
    if (side->value.is(Kind::aggregate) && side->value.shape != Shape::c_array) memory_.escape(side->place);
  }
  if (condition) return (*condition ? one : other).decayed();
  return memory_.join(one.decayed(), other.decayed());
}

Value Interpreter::evaluate_braces(HostNode list) {
  Value result = zeroed();
  result.shape = Shape::braces;
  result.origin = frame_.snippet->range_of(list);
  std::size_t count = 0;
  bool has_names = false;
  bool is_readable = true;
  for (const HostNode each : list.children()) {
    if (each.kind() != "initializer_pair") {
      // A macro may stand for any number of elements.
      const std::vector<const Macro*> macros = program_->macros(
          file(), each.kind() == "call_expression" ? each.field("function").text() : each.text());
      const auto is_list = [](const Macro* macro) {
        return macro->body.empty() || std::ranges::contains(macro->body, ",", &Token::text);
      };
      is_readable =
          is_readable && each.kind() != "parameter_pack_expansion" && std::ranges::none_of(macros, is_list);
      result.members[std::to_string(count++)] = value_of(each);
      continue;
    }
    has_names = true;
    Value value = value_of(each.field("value"));
    Value* target = &result;
    for (const HostNode designator : each.fields("designator")) {
      is_readable = is_readable && designator.kind() == "field_designator";
      target = &target->open(Key{designator.first().text()});
    }
    *target = std::move(value);
  }
  if (!has_names) result.length = count;
  if (is_readable && (!has_names || count == 0)) return result;
  memory_.lose(result);
  return {};
}

Value Interpreter::evaluate_lambda(HostNode lambda) {
  Closure closure{lambda, frame_.snippet, frame_.names, places_named_in(lambda)};
  const auto is_by_reference = [](const HostNode& capture) {
    return capture.kind() == "this" || capture.text() == "&";
  };
  const HostNode captures = lambda.field("captures");
  const bool can_follow = std::ranges::all_of(captures.children(), is_by_reference);
  Value value{.kind = Kind::closure, .closure = std::make_shared<const Closure>(std::move(closure))};
  if (can_follow) return value;
  memory_.lose(value);
  return {};
}

}  // namespace core::flow
