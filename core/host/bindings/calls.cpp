#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/host/bindings/api_names.hpp"
#include "core/host/bindings/interpreter.hpp"

namespace core::flow {
namespace {

constexpr std::size_t max_open_calls = 6;

/// Without types, only a pointer can be told from a number.
bool accepts(const Function& function, Arguments arguments) {
  const std::vector<Declared>& parameters = function.parameters;
  if (arguments.size() > parameters.size()) return false;
  if (arguments.size() < parameters.size() && !parameters[arguments.size()].value) return false;
  return std::ranges::all_of(std::views::zip(parameters, arguments), [](const auto& pair) {
    const auto& [parameter, argument] = pair;
    const Value value = argument.decayed();
    if (parameter.is_pointer) return !value.is(Kind::integer) || value.number == 0;
    return !value.is(Kind::pointer) || parameter.is_array || !is_scalar_type(parameter.type);
  });
}

/// Whether each use of the parameter is `#x` or `(x).Get()`, which cannot change it.
bool only_reads(const Macro& macro, std::size_t position) {
  if (!macro.parameters || position >= macro.parameters->size()) return false;
  for (std::size_t at = 0; at < macro.body.size(); ++at) {
    if (!macro.body[at].is((*macro.parameters)[position]) || (at > 0 && macro.body[at - 1].is("#"))) continue;
    Tokens rest = macro.body.subspan(at + 1);
    if (!rest.empty() && rest.front().is(")")) rest = rest.subspan(1);
    if (rest.size() < 2 || !rest[0].is(".") || !rest[1].is("Get")) return false;
  }
  return true;
}

/// What is made of the strings among them, if they have the name of just one file.
Value text_among(Arguments arguments) {
  Value text{.kind = Kind::text};
  for (const Operand& argument : arguments) {
    for (const SourceRange& literal : argument.value.literals) add_unique(text.literals, literal);
  }
  return text.file_names().size() == 1 ? text : Value{};
}

}  // namespace

std::vector<Operand> Interpreter::arguments_in(HostNode list) {
  std::vector<Operand> arguments;
  for (const HostNode each : list.children()) arguments.push_back(evaluate(each));
  return arguments;
}

Operand Interpreter::call(HostNode expression) {
  const HostNode function = expression.field("function");
  const HostNode list = expression.field("arguments");
  const SourceRange site = frame_.snippet->range_of(function);
  const bool is_method = function.kind() == "field_expression";
  if (is_method && function.field("argument").kind() != "this")
    return call_method(function, arguments_in(list), site);

  const Name name = name_in(is_method ? function.field("field") : function);
  if (name.text.ends_with("_cast") || is_one_of(name.text, {"IID_PPV_ARGS", "IID_GRAPHICS_PPV_ARGS", "move"}))
    return evaluate(list.first());
  if (name.text == "assert") {
    branch(std::nullopt, [&] { evaluate(list.first()); }, [] {});
    return {};
  }
  if (!is_one_of(name.text, {"_countof", "ARRAYSIZE", "ZeroMemory"}) && !name.text.starts_with("vk")) {
    if (const std::vector<const Macro*> macros = program_->macros(file(), name.text); !macros.empty())
      return {call_macro(macros, list)};
  }
  const std::vector<Operand> arguments = arguments_in(list);
  if (call_vulkan(name.text, arguments, site) || call_d3d12(name.text, arguments, site)) return {};
  Value result;
  if (const Place local = name.qualifier.empty() ? local_named(name.text) : Place{}) {
    const std::shared_ptr<const Closure> closure = memory_.read(local).closure;
    if (closure && open_calls_ < max_open_calls) {
      const std::vector<Declared> parameters =
          parameters_in(closure->lambda.field("declarator").field("parameters"));
      return {enter({.snippet = closure->snippet, .owner = frame_.owner, .names = closure->names}, parameters,
                    arguments, closure->lambda.field("body"))};
    }
    memory_.escape(local);
    result = call_unknown(arguments);
  } else if (std::optional<Value> known = call_library(name, arguments)) {
    result = *std::move(known);
  } else if (is_scalar_type(name.text) ||
             (is_api_type(function.text()) && !function.text().starts_with("Vk"))) {
    result = construct(function.text(), arguments);
  } else {
    if (function.kind().ends_with("_expression")) give_up_on(function);
    result = call_function(name, arguments);
  }
  if (result.is(Kind::aggregate)) result.origin = frame_.snippet->range_of(expression);
  return {std::move(result)};
}

Operand Interpreter::call_method(HostNode function, Arguments arguments, const SourceRange& site) {
  const std::string_view method = name_in(function.field("field")).text;
  const bool is_arrow = function.field("operator").text() == "->";
  const Operand written = evaluate(function.field("argument"));
  if (call_vulkan(method, arguments, site) || call_d3d12(method, arguments, site)) return {};
  if (is_one_of(method, {"Get", "get", "GetBufferPointer", "GetBufferSize", "c_str"}) && arguments.empty() &&
      !written.value.is(Kind::aggregate))
    return {written.value};
  if (is_one_of(method, {"GetAddressOf", "ReleaseAndGetAddressOf", "put"}) && arguments.empty())
    return {pointer_to(written.place)};
  if (written.value.is(Kind::text) && arguments.empty()) return {written.value};

  const Operand object = is_arrow ? dereferenced(written.decayed()) : written;
  if (std::optional<Value> made =
          d3dx12_struct(element_type(memory_.type_at(object.place)), method, arguments)) {
    made->origin = site;
    memory_.write(object.place, *std::move(made));
    return {};
  }
  if (std::optional<Operand> result = call_container(object, method, arguments)) return *std::move(result);
  // It may give a reference into the object.
  object.value.is(Kind::aggregate) ? memory_.escape(object.place) : memory_.forget(object.place);
  std::vector<Callee> callees = program_->callees(file(), {method});
  std::erase_if(callees, [arguments](const Callee& each) {
    return each.declaration->scope.owner.empty() || !accepts(*each.declaration, arguments);
  });
  return {call_unknown(arguments, callees)};
}

std::optional<Operand> Interpreter::call_container(const Operand& object, std::string_view method,
                                                   Arguments arguments) {
  Value list = object.value;
  const bool is_vector = list.shape == Shape::vector;
  const std::optional<std::int64_t> length = list.shape == Shape::record ? std::nullopt : list.length;
  if (is_one_of(method, {"push_back", "emplace_back"}) && arguments.size() <= 1) {
    Value added = arguments.empty() ? empty_braces() : arguments.front().decayed();
    added = converted_for(std::move(added), object.place / "0");
    if (!is_vector || !length) {
      memory_.lose(added);
      if (!is_vector) memory_.forget(object.place);
      return Operand{};
    }
    const Key key = std::to_string((*list.length)++);
    list.members[key] = added;
    memory_.write(object.place, std::move(list));
    return Operand{std::move(added), object.place / key};
  }
  if (list.shape == Shape::record && !list.is(Kind::shared)) return std::nullopt;
  const std::optional<std::int64_t> number =
      arguments.size() == 1 ? arguments[0].value.integer() : std::nullopt;
  if (method == "size") return Operand{integer_value(length)};
  if (method == "empty") return Operand{integer_value(arithmetic("==", length, 0))};
  if (method == "data") return Operand{pointer_to(object.place / "0")};
  if (method == "front") return element(object, 0);
  if (method == "back") return element(object, arithmetic("-", length, 1));
  if (method == "at") return element(object, number);
  if (method == "reserve") return Operand{};
  if (!is_vector || (method != "clear" && (method != "resize" || !number || !length))) return std::nullopt;
  list.length = number.value_or(0);
  list.is_zeroed = is_api_type(memory_.type_at(object.place)) && (list.is_zeroed || length == 0);
  std::erase_if(list.members, [&list](const auto& member) { return index_in(member.first) >= list.length; });
  memory_.write(object.place, std::move(list));
  return Operand{};
}

std::optional<Value> Interpreter::call_library(Name name, Arguments arguments) {
  if (arguments.empty()) return std::nullopt;
  const Value& first = arguments.front().value;
  const bool is_standard = name.qualifier == "std";
  if (is_one_of(name.text, {"_countof", "ARRAYSIZE", "SDL_arraysize"}) || (is_standard && name.text == "size"))
    return integer_value(first.length);
  if (is_standard && name.text == "data") return pointer_to(arguments.front().place / "0");
  if (is_standard && is_one_of(name.text, {"min", "max"})) return Value{};
  const bool is_clearing =
      (name.text == "ZeroMemory" && arguments.size() == 2) ||
      (name.text == "memset" && arguments.size() == 3 && arguments[1].value.integer() == 0);
  if (!is_clearing || !first.is(Kind::pointer) || !first.place.path.empty()) return std::nullopt;
  memory_.write(first.place, zeroed());
  return Value{};
}

/// The body is not run. It may change its arguments, and all that it names.
Value Interpreter::call_macro(std::span<const Macro* const> macros, HostNode list) {
  const Macro& first = *macros.front();
  const bool is_count = macros.size() == 1 && std::ranges::count(first.body, "sizeof", &Token::text) == 2 &&
                        std::ranges::contains(first.body, "/", &Token::text) && list.children().size() == 1;
  if (is_count) return integer_value(evaluate(list.first()).value.length);
  std::vector<Operand> arguments;
  for (const HostNode each : list.children()) {
    const std::size_t position = arguments.size();
    const auto drops_it = [position](const Macro* macro) {
      const bool is_named = macro->parameters && position < macro->parameters->size();
      return macro->parameters &&
             !std::ranges::contains(macro->body, is_named ? (*macro->parameters)[position] : "__VA_ARGS__",
                                    &Token::text);
    };
    Operand& argument = arguments.emplace_back();
    branch(
        std::ranges::any_of(macros, drops_it) ? std::nullopt : std::optional{true},
        [&] { argument = evaluate(each); }, [] {});
    if (std::ranges::all_of(macros, [position](const Macro* macro) { return only_reads(*macro, position); }))
      argument = {};
  }
  for (const Macro* macro : macros) forget_named_by(*macro);
  return call_unknown(arguments);
}

void Interpreter::forget_named_by(const Macro& macro) {
  std::set<const Macro*> seen;
  forget_named_by(macro, seen);
}

void Interpreter::forget_named_by(const Macro& macro, std::set<const Macro*>& seen) {
  const Step step{*this};
  if (gave_up_ || std::ranges::contains(open_macros_, &macro) || !seen.insert(&macro).second) return;
  for (const Token& token : macro.body) {
    if (token.is("##")) memory_.forget_locals();
    if (!token.is_name() || (macro.parameters && std::ranges::contains(*macro.parameters, token.text)))
      continue;
    const Place local = local_named(token.text);
    memory_.forget(local ? local : Place{.root = Place::Root::shared, .path = {Key{token.text}}});
    for (const Macro* inner : program_->macros(file(), token.text)) forget_named_by(*inner, seen);
  }
}

Value Interpreter::call_function(Name name, Arguments arguments) {
  std::vector<Callee> callees = program_->callees(file(), name);
  std::erase_if(callees, [arguments](const Callee& each) { return !accepts(*each.declaration, arguments); });
  const auto is_elsewhere = [&](const Callee& each) {
    const std::string_view owner = each.declaration->scope.owner;
    return name.qualifier.empty() && !owner.empty() && owner != frame_.owner;
  };
  if (!std::ranges::all_of(callees, is_elsewhere)) std::erase_if(callees, is_elsewhere);
  if (callees.size() != 1 || is_elsewhere(callees.front())) return call_unknown(arguments, callees);

  const auto [declaration, definition] = callees.front();
  const bool can_enter = definition != nullptr && !definition->is_conditional && !declaration->is_virtual &&
                         !definition->declared.is_reference && open_calls_ < max_open_calls;
  const HostNode body = can_enter ? definition->parsed_body() : HostNode{};
  if (!body) return call_unknown(arguments, callees);

  std::vector<Operand> all{std::from_range, arguments};
  Frame caller = std::exchange(frame_, {.snippet = declaration->head, .owner = declaration->scope.owner});
  for (const Declared& parameter : declaration->parameters | std::views::drop(arguments.size()))
    all.push_back(evaluate(parameter.value));
  frame_ = std::move(caller);
  Value result = converted(enter({.snippet = definition->syntax.get(), .owner = definition->scope.owner},
                                 definition->parameters, all, body),
                           definition->declared.type);
  // The file is read by code that is not followed, but it can have gone nowhere else.
  const Value text = text_among(arguments);
  if (text.is(Kind::text) && result.members.contains("module") && result.members["module"].is(Kind::unknown))
    result.members["module"] = text;
  return result;
}

Value Interpreter::enter(Frame frame, std::span<const Declared> parameters, Arguments arguments,
                         HostNode body) {
  const std::size_t variable_count = memory_.variable_count();
  Frame caller = std::exchange(frame_, std::move(frame));
  for (std::size_t at = 0; at < parameters.size(); ++at)
    bind(parameters[at], at < arguments.size() ? arguments[at] : Operand{});
  ++open_calls_;
  execute(body);
  --open_calls_;
  memory_.join(memory_.locals, frame_.at_return);
  memory_.end_locals(variable_count);
  return std::exchange(frame_, std::move(caller)).result.value_or(Value{});
}

/// What it gives, or writes through a pointer, is taken to be made of the file that it is told of.
Value Interpreter::call_unknown(Arguments arguments, std::span<const Callee> callees) {
  Value text = text_among(arguments);
  for (std::size_t at = 0; at < arguments.size(); ++at) {
    const auto is_declared = [&](bool (*test)(const Declared&)) {
      return !callees.empty() && std::ranges::all_of(callees, [&](const Callee& each) {
        return test(each.declaration->parameters[at]);
      });
    };
    const Value value = arguments[at].decayed();
    if (value.is(Kind::pointer)) {
      if (is_declared([](const Declared& each) { return each.is_const && each.is_pointer; })) continue;
      const bool may_be_array = !value.place.path.empty() && value.place.path.back() == "0";
      text.is(Kind::text) && !may_be_array ? memory_.write(value.place, text) : memory_.lose(value);
      continue;
    }
    memory_.lose(value);
    if (is_declared([](const Declared& each) { return each.is_const || !each.is_reference; })) continue;
    if (is_declared([](const Declared& each) { return each.is_reference; }) && text.is(Kind::text)) {
      memory_.write(arguments[at].place, text);
    } else if (!value.is(Kind::text) || !text.is(Kind::text)) {
      memory_.forget(arguments[at].place);
    }
  }
  return text;
}

}  // namespace core::flow
