#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/bindings/api_names.hpp"
#include "core/host/bindings/interpreter.hpp"

namespace core::flow {
namespace {

/// The program's own types may have constructors and default values.
void doubt_zeros(Value& value) {
  if (!value.is(Kind::aggregate)) return;
  value.is_zeroed = false;
  for (Value& member : value.members | std::views::values) doubt_zeros(member);
}

Shape shape_of_type(std::string_view type) {
  const std::string_view name = trim(type.substr(0, type.find('<')));
  if (is_one_of(name, {"std::array", "array"})) return Shape::std_array;
  return is_one_of(name, {"std::vector", "vector", "std::initializer_list", "std::span"}) ? Shape::vector
                                                                                          : Shape::record;
}

/// `#include "Blur.h"` gives the array `g_Blur` or `g_pBlur`, if a compiler wrote that header.
Value compiled_header(const HostFile& file, std::string_view array) {
  if (!array.starts_with("g_")) return {};
  for (const std::string_view include : file.includes) {
    const std::string_view name = last_name_in(include);
    const std::string_view stem = name.substr(0, name.find('.'));
    if (array.substr(2) != stem && (!array.starts_with("g_p") || array.substr(3) != stem)) continue;
    const auto begin = static_cast<SourceOffset>(include.data() - file.source->text().data());
    return {.kind = Kind::text,
            .literals = {{file.source.get(), begin, begin + static_cast<SourceOffset>(include.size())}}};
  }
  return {};
}

}  // namespace

void Interpreter::declare(HostNode declaration) {
  if (declaration.field("type").kind() == "enum_specifier") declare_enum(declaration.field("type"));
  for (const HostNode declarator : declaration.fields("declarator")) {
    const Declared declared = declared_by(declaration, declarator);
    if (declared.is_destructured) {
      give_up_on(declarator);
      declarator.walk([this](const HostNode& each) {
        if (each.kind() == "structured_binding_declarator") {
          for (const HostNode name : each.children()) frame_.names.emplace_back(name.text(), Place{});
        }
        return true;
      });
    } else if (declared.is_reference) {
      bind(declared,
           evaluate(declared.value.kind() == "initializer_list" && !declared.is_const ? declared.value.first()
                                                                                      : declared.value));
    } else {
      const Place place = memory_.add_local(declared.type, initial_value(declared));
      // It keeps what an earlier call left in it.
      if (declared.is_static && !declared.is_const) memory_.escape(place);
      frame_.names.emplace_back(declared.name, place);
    }
  }
}

void Interpreter::declare_enum(HostNode specifier) {
  std::optional<std::int64_t> number = -1;
  for (const HostNode each : specifier.field("body").children()) {
    if (const HostNode value = each.field("value")) {
      number = value_of(value).integer();
    } else {
      number = each.kind() == "enumerator" ? arithmetic("+", number, 1) : std::nullopt;
    }
    frame_.names.emplace_back(each.field("name").text(), memory_.add_constant(integer_value(number)));
  }
}

Value Interpreter::initial_value(const Declared& declared) {
  if (declared.parameters) {
    // The grammar takes `Type name(a, b)` for a function.
    std::vector<Operand> arguments;
    for (const HostNode each : declared.parameters.children()) {
      if (each.field("declarator")) give_up_on(each);
      arguments.push_back(each.field("declarator") ? Operand{} : named(name_in(each.field("type"))));
    }
    return construct(declared.type, arguments);
  }
  if (declared.value.kind() == "argument_list") return construct(declared.type, arguments_in(declared.value));
  Value value = value_of(declared.value);
  if (declared.is_array) return value.is(Kind::text) ? value : as_array(std::move(value), declared);
  if (declared.is_pointer) return value.shape == Shape::braces ? value.member("0") : value;
  if (!declared.value && shape_of_type(declared.type) != Shape::record)
    value = {.kind = Kind::aggregate, .shape = Shape::braces, .length = 0};
  return converted(std::move(value), declared.type);
}

Value Interpreter::as_array(Value value, const Declared& declared) {
  if (!value.is(Kind::aggregate)) value = {.kind = Kind::aggregate};
  if (!is_api_type(declared.type)) doubt_zeros(value);
  if (declared.type.starts_with("CD3DX12_")) {
    for (Value& each : value.members | std::views::values) each = converted(each, declared.type);
  }
  value.shape = Shape::c_array;
  const auto is_number = [](const Value& each) { return each.is(Kind::integer); };
  if (declared.length) {
    value.length = value_of(declared.length).integer();
  } else if (!is_scalar_type(declared.type) &&
             std::ranges::any_of(value.members | std::views::values, is_number)) {
    value.length.reset();  // the inner braces are left out
  }
  return value;
}

void Interpreter::bind(const Declared& declared, const Operand& operand) {
  const bool is_alias = declared.is_reference || declared.type.starts_with("std::span");
  if (is_alias && operand.place && !operand.value.is(Kind::pointer)) {
    frame_.names.emplace_back(declared.name, operand.place);
  } else if (is_alias && operand.value.is(Kind::pointer)) {
    memory_.lose(operand.value);
    memory_.escape(operand.place);
    frame_.names.emplace_back(declared.name, Place{});
  } else {
    const bool is_pointer = declared.is_pointer || declared.is_array;
    Value value = is_pointer ? operand.decayed() : converted(operand.decayed(), declared.type);
    frame_.names.emplace_back(declared.name, memory_.add_local(declared.type, std::move(value)));
  }
}

Value Interpreter::construct(std::string_view type, Arguments arguments) {
  if (std::optional<Value> made = d3dx12_struct(type, "", arguments)) return *std::move(made);
  if (arguments.size() == 1) {
    const Value& only = arguments.front().value;
    if (shape_of_type(type) == Shape::vector && only.is(Kind::integer))
      return {.kind = Kind::aggregate, .shape = Shape::vector, .length = only.number};
    const bool is_copy = shape_of_type(type) == Shape::vector && only.shape == Shape::vector;
    if (is_scalar_type(type) || is_pipeline_stream(type) || is_copy) return only;
  }
  return call_unknown(arguments);
}

/// Gives braces the meaning that they have for `type`.
Value Interpreter::converted(Value value, std::string_view type) {
  const Shape shape = shape_of_type(type);
  if (value.shape != Shape::braces) return value;
  if (is_scalar_type(type)) return value.members.empty() ? integer_value(0) : value.member("0");
  if (type.starts_with("CD3DX12_") && !value.members.empty()) {
    std::vector<Operand> arguments;
    for (std::size_t at = 0; at < value.length; ++at) arguments.push_back({value.member(std::to_string(at))});
    return construct(type, arguments);
  }
  const bool is_wrapped = value.length == 1U && value.member("0").is(Kind::aggregate);
  if (shape == Shape::std_array && is_wrapped && value.member("0").shape == Shape::braces &&
      value.member("0").length)
    value = value.member("0");
  // `std::vector<T> b{a}` copies a.
  if (shape == Shape::vector && is_wrapped && value.member("0").shape == Shape::vector)
    return value.member("0");
  if (!is_api_type(type) && type != "auto") doubt_zeros(value);
  if (shape != Shape::record && type.contains("CD3DX12_")) {
    for (Value& each : value.members | std::views::values) each = converted(each, element_type(type));
  }
  if (shape == Shape::std_array && type.contains('<')) value.length = length_in(type);
  if (shape == Shape::record) value.length.reset();
  value.shape = shape;
  const bool is_string =
      shape == Shape::record && value.members.size() == 1 && value.member("0").is(Kind::text);
  return is_string ? value.member("0") : value;
}

Value Interpreter::converted_for(Value value, const Place& place) {
  const std::string_view type = memory_.type_at(place);
  if (place.path.empty()) return converted(std::move(value), type);
  if (place.path.size() == 1 && (index_in(place.path[0]) || place.path[0] == any_index))
    return converted(std::move(value), element_type(type));
  return is_api_type(type) ? value : converted(std::move(value), "");
}

/// Of `std::array<T, N>`, where N is a number or a name.
std::optional<std::size_t> Interpreter::length_in(std::string_view type) {
  type.remove_suffix(1);
  const std::string_view length = trim(type.substr(type.rfind(',') + 1));
  if (const std::optional<std::uint32_t> number = parse_decimal(length)) return number;
  return named({length}).value.integer();
}

Place Interpreter::local_named(std::string_view name) {
  const auto found = std::ranges::find_last(frame_.names, name, &Names::value_type::first);
  if (found.empty()) return {};
  return found.front().second ? found.front().second : memory_.add_constant({});
}

Operand Interpreter::named(Name name) {
  if (const Place local = name.qualifier.empty() ? local_named(name.text) : Place{})
    return {memory_.read(local), local};
  if (const std::optional<std::int64_t> number = api_constant(name.text)) return {integer_value(number)};
  if (is_api_name(name.text)) return {};
  if (std::optional<Operand> value = expanded(name.text)) return *std::move(value);
  const std::vector<const Variable*> variables = program_->variables(file(), frame_.owner, name);
  if (Value code = compiled_header(file(), name.text); code.is(Kind::text)) return {std::move(code)};
  if (variables.size() == 1 && variables.front()->is_constant) return constant(*variables.front());
  const bool is_own_field = !variables.empty() && variables.front()->scope.owner == frame_.owner;
  const Place place{.root = Place::Root::shared,
                    .owner = std::string{is_own_field ? frame_.owner : name.qualifier},
                    .path = {Key{name.text}}};
  return {memory_.read(place), place};
}

Operand Interpreter::constant(const Variable& variable) {
  // While it is being worked out it is nowhere, so one that rests on itself is unknown.
  const auto [known, is_new] = constants_.try_emplace(&variable);
  if (is_new) {
    Frame outer = std::exchange(frame_, {.snippet = variable.snippet, .owner = variable.scope.owner});
    Value value = variable.declared.value ? initial_value(variable.declared) : integer_value(0);
    frame_ = std::move(outer);
    if (variable.steps) value = integer_value(arithmetic("+", value.integer(), variable.steps));
    // The `const` of a pointer is that of what it points to. Nobody gives a file's name another value.
    const bool is_fixed = !variable.declared.is_pointer || value.is(Kind::text);
    known->second = memory_.add_constant(is_fixed ? std::move(value) : Value{});
  }
  return {memory_.read(known->second), known->second};
}

/// Empty unless it is a macro without parameters.
std::optional<Operand> Interpreter::expanded(std::string_view name) {
  std::vector<const Macro*> macros = program_->macros(file(), name);
  std::erase_if(macros, [](const Macro* macro) { return macro->parameters.has_value(); });
  if (macros.empty()) return std::nullopt;
  const Macro& macro = *macros.front();
  const HostNode value = macros.size() == 1 && !macro.is_conditional ? macro.parsed_value() : HostNode{};
  // Without brackets around it, an operator may bind to what stands beside the macro.
  if (!value || is_one_of(value.kind(), {"binary_expression", "conditional_expression", "comma_expression"}) ||
      std::ranges::contains(open_macros_, &macro)) {
    for (const Macro* each : macros) forget_named_by(*each);
    return Operand{};
  }
  open_macros_.push_back(&macro);
  const Snippet* outer = std::exchange(frame_.snippet, macro.syntax.get());
  Operand operand = evaluate(value);
  frame_.snippet = outer;
  open_macros_.pop_back();
  return operand;
}

}  // namespace core::flow
