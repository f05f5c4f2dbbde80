// The type in a declaration: names, template arguments and array dimensions.
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/reader/parser.hpp"

namespace core {
namespace {

/// `type` with its matrices given `majorness`. A pragma leaves alone those that already have one.
TypeRef with_majorness(const TypeRef& type, Majorness majorness, bool overrides) {
  const Type& inner = *without_arrays(type);
  const bool applies = inner.kind == TypeKind::matrix && (overrides || inner.majorness == Majorness::inherited);
  if (majorness == Majorness::inherited || !applies) return type;
  Type changed = *type;
  if (changed.kind == TypeKind::array) {
    changed.element = with_majorness(changed.element, majorness, overrides);
  } else {
    changed.majorness = majorness;
  }
  return make_type(std::move(changed));
}

TypeRef pointer_to(const std::string& name) {
  return make_type({.kind = TypeKind::pointer, .name = name + "*", .pointee = name});
}

}  // namespace

TypeRef Parser::parse_type(const Qualifiers& qualifiers) {
  const Majorness packing = peek().packing;
  TypeRef type;
  if (peek().is("struct") || (!is_glsl() && is_one_of(peek().text, {"class", "interface"}))) {
    type = parse_struct();
  } else if (!is_glsl() && accept("enum")) {
    type = parse_enum();
  } else {
    type = parse_named_type();
  }
  if (!type) return nullptr;
  if (is_glsl()) return parse_dimensions(type);

  while (is_slang() && accept("*")) type = pointer_to(type->name);
  accept("const");
  type = with_majorness(with_majorness(type, packing, false), qualifiers.majorness(), true);
  return peek().starts_line ? type : parse_dimensions(type);
}

TypeRef Parser::parse_named_type() {
  if (!is_glsl()) {
    accept("typename");
    if (accept("unsigned")) {
      const bool has_base = peek().text.starts_with("int") && symbols().type(peek().text, scope_);
      return symbols().type(has_base ? "u" + std::string{out_->token(at_++).text} : "uint", scope_);
    }
  }
  const std::optional<std::string> name = take_qualified_name();
  if (!name) return nullptr;
  const std::optional<TokenRange> list = take_group("<");
  const TypeRef plain = symbols().type(*name, scope_);
  if (!list) return plain ? plain : make_unknown(*name, std::format("the type '{}' is not declared", *name));

  std::vector<TemplateArgument> arguments = parse_template_arguments(*list);
  const std::string full_name =
      std::format("{}<{}>", *name, join(arguments | std::views::transform(&TemplateArgument::text), ", "));
  const TypeRef first = arguments.empty() ? nullptr : arguments.front().type;
  const TypeRef unknown = make_unknown(full_name, std::format("the type '{}' cannot be resolved", full_name));

  if (peek().is("::") || (is_slang() && peek().is("."))) {
    ++at_;
    return take_qualified_name() ? unknown : nullptr;
  }
  if (const StructTemplate* pattern = symbols().find(symbols().templates, *name, scope_)) {
    return in_template_ || pattern->specialized ? unknown
                                                : instantiate(full_name, *pattern, std::move(arguments));
  }
  if (first && (*name == "vk::BufferPointer" || (is_slang() && *name == "Ptr"))) {
    return make_type({.kind = TypeKind::pointer, .name = full_name, .pointee = first->name});
  }
  if (!plain || !first) return unknown;

  Type type = *plain;
  type.name = full_name;
  if (type.kind == TypeKind::resource) {
    type.element = first;
    if (arguments.size() > 1) type.resource.data_layout = arguments[1].text;
    return make_type(std::move(type));
  }
  if ((*name != "vector" && *name != "matrix") || first->kind != TypeKind::scalar || arguments.size() > 3)
    return unknown;
  type.scalar = first->scalar;
  for (std::size_t position = 1; position < arguments.size(); ++position) {
    const std::optional<std::uint64_t> dimension = arguments[position].value.and_then(&Constant::natural);
    if (!dimension || *dimension < 1 || *dimension > 4) return unknown;
    (position == 1 ? type.rows : type.columns) = static_cast<std::uint32_t>(*dimension);
  }
  return make_type(std::move(type));
}

std::vector<Parser::TemplateArgument> Parser::parse_template_arguments(TokenRange list) {
  std::vector<TemplateArgument> arguments;
  for (const TokenRange item : out_->list_items(list, true)) {
    TemplateArgument argument{.value = evaluate(item), .text = spell(out_->tokens_in(item))};
    const Excursion inside{*this, item, scope_};
    if (const std::optional<std::uint64_t> number = argument.value.and_then(&Constant::natural)) {
      argument.text = std::to_string(*number);
    } else if (const std::optional<Qualifiers> qualifiers = parse_qualifiers()) {
      const TypeRef type = parse_type(*qualifiers);
      if (at_end()) argument.type = type;
      // Inside an instance the text is a parameter's name, which does not tell instances apart.
      if (argument.type && in_instance_) argument.text = type->name;
    }
    arguments.push_back(std::move(argument));
  }
  return arguments;
}

TypeRef Parser::instantiate(const std::string& name, const StructTemplate& pattern,
                            std::vector<TemplateArgument> arguments) {
  const std::string short_name{unqualified(name)};
  const std::string key = pattern.scope + short_name;
  if (const auto known = symbols().types.find(key); known != symbols().types.end()) return known->second;
  const TypeRef failed = make_unknown(name, std::format("the type '{}' cannot be resolved", name));
  symbols().types[key] = failed;  // what it finds if it contains itself

  const StructTemplate definition = pattern;  // parsing can add to the table that `pattern` is in
  const Excursion inside{*this, {definition.keyword, out_->tokens.size()}, key + "::"};
  for (std::size_t position = 0; position < definition.parameters.size(); ++position) {
    const StructTemplate::Parameter& parameter = definition.parameters[position];
    if (position >= arguments.size()) arguments.append_range(parse_template_arguments(parameter.fallback));
    if (position >= arguments.size()) return failed;
    if (arguments[position].type) symbols().types[scope_ + parameter.name] = arguments[position].type;
    if (arguments[position].value) symbols().constants[scope_ + parameter.name] = arguments[position].value;
  }
  const bool outer = std::exchange(in_instance_, true);
  const TypeRef instance = parse_struct(short_name);
  in_instance_ = outer;
  out_->sources.budget.spend(at_ - definition.keyword, previous().range);
  return symbols().types[key] = instance ? instance : failed;
}

TypeRef Parser::parse_dimensions(TypeRef element) {
  std::vector<TokenRange> dimensions;
  while (peek().is("[") && !peek(1).is("[")) {
    const std::optional<TokenRange> dimension = take_group("[");
    if (!dimension) return nullptr;
    dimensions.push_back(*dimension);
  }
  for (const TokenRange dimension : dimensions | std::views::reverse) {
    if (dimension.empty()) {
      element = make_array(std::move(element), 0);
      continue;
    }
    const std::optional<Constant> value = evaluate(dimension);
    std::optional<std::uint64_t> length = value.and_then(&Constant::natural);
    std::string doubt = std::format("the length '{}' is not a positive constant that can be evaluated",
                                    spell(out_->tokens_in(dimension)));
    if (value && value->specialization == Specialization::expression) {
      doubt = "its length is computed from a specialization constant";
      length.reset();
    }
    if (length == 0) length.reset();
    element = make_array(std::move(element), length, length ? "" : std::move(doubt));
  }
  return element;
}

}  // namespace core
