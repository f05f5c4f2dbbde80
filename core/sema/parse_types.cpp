// The type in a declaration: names, template arguments and array dimensions.
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

TypeRef pointer_to(const std::string& name) {
  return make_type({.kind = TypeKind::pointer, .name = name + "*", .pointee = name});
}

}  // namespace

TypeRef with_majorness(const TypeRef& type, Majorness majorness) {
  if (without_arrays(type)->kind != TypeKind::matrix) return type;
  Type changed = *type;
  if (changed.element) changed.element = with_majorness(changed.element, majorness);
  if (!changed.element) changed.majorness = majorness;
  return make_type(std::move(changed));
}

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
  while (may_follow_type(peek().text) && !peek().starts_line) ++at_;
  if (!qualifiers.last_of({"unorm", "snorm"}).empty()) {
    Type normalized = *type;
    normalized.is_normalized = true;
    type = make_type(std::move(normalized));
  }
  // The pragma leaves alone a typedef that has a majorness of its own.
  if (packing != Majorness::inherited && without_arrays(type)->majorness == Majorness::inherited)
    type = with_majorness(type, packing);
  if (qualifiers.majorness() != Majorness::inherited) type = with_majorness(type, qualifiers.majorness());
  return peek().starts_line ? type : parse_dimensions(type);
}

TypeRef Parser::parse_named_type() {
  if (!is_glsl()) accept("typename");
  if (!is_glsl() && accept("unsigned")) {
    const bool has_base = peek().text.starts_with("int") && symbols().type(peek().text, scope_);
    return symbols().type(has_base ? "u" + std::string{out_->token(at_++).text} : "uint", scope_);
  }
  const std::optional<std::string> name = take_qualified_name();
  if (!name) return nullptr;
  const std::optional<TokenRange> list = take_group("<");
  TypeRef plain = symbols().type(*name, scope_);
  // `Texture2D<>` is `Texture2D`.
  if (plain && list.value_or(TokenRange{}).empty()) return plain;
  if (!list) return make_unknown(*name, fmt::format("the type '{}' is not declared", *name));

  std::vector<TemplateArgument> arguments = parse_template_arguments(*list);
  const std::string full_name =
      fmt::format("{}<{}>", *name, join(arguments | std::views::transform(&TemplateArgument::text), ", "));
  const TypeRef first = arguments.empty() ? nullptr : arguments.front().type;
  TypeRef unknown = make_unknown(full_name, fmt::format("the type '{}' cannot be resolved", full_name));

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
  const bool takes_arguments =
      plain && (plain->kind == TypeKind::resource || *name == "vector" || *name == "matrix");
  if (!takes_arguments || !first) return unknown;
  Type type = *plain;
  type.name = full_name;
  const TypeRef completed = with_arguments(std::move(type), arguments);
  return completed ? completed : unknown;
}

/// A resource, `vector` or `matrix`. Null when the arguments do not suit it.
TypeRef Parser::with_arguments(Type builtin, const std::vector<TemplateArgument>& arguments) {
  const TypeRef& first = arguments.front().type;
  if (builtin.kind == TypeKind::resource) {
    builtin.element = first;
    if (arguments.size() > 1) builtin.resource.data_layout = arguments[1].text;
    return make_type(std::move(builtin));
  }
  if (first->kind != TypeKind::scalar || arguments.size() > 3) return nullptr;
  builtin.scalar = first->scalar;
  for (std::size_t position = 1; position < arguments.size(); ++position) {
    const std::optional<std::uint64_t> dimension = arguments[position].value.and_then(&Constant::natural);
    if (!dimension || *dimension < 1 || *dimension > 4) return nullptr;
    (position == 1 ? builtin.rows : builtin.columns) = static_cast<std::uint32_t>(*dimension);
  }
  return make_type(std::move(builtin));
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
  TypeRef failed = make_unknown(name, fmt::format("the type '{}' cannot be resolved", name));
  symbols().types[key] = failed;  // what it finds if it contains itself

  const Excursion inside{*this, {pattern.keyword, out_->tokens.size()}, key + "::"};
  for (std::size_t position = 0; position < pattern.parameters.size(); ++position) {
    const StructTemplate::Parameter& parameter = pattern.parameters[position];
    if (position >= arguments.size()) arguments.append_range(parse_template_arguments(parameter.fallback));
    if (position >= arguments.size()) return failed;
    if (arguments[position].type) symbols().types[scope_ + parameter.name] = arguments[position].type;
    if (arguments[position].value) symbols().constants[scope_ + parameter.name] = arguments[position].value;
  }
  const bool outer = std::exchange(in_instance_, true);
  const TypeRef instance = parse_struct(short_name);
  in_instance_ = outer;
  out_->sources.budget.spend(at_ - pattern.keyword, previous().range);
  return symbols().types[key] = instance ? instance : failed;
}

TypeRef Parser::parse_dimensions(TypeRef element) {
  std::vector<TokenRange> dimensions;
  while (peek().is("[") && !peek(1).is("[")) {
    const std::optional<TokenRange> dimension = take_group("[");
    if (!dimension) return nullptr;
    dimensions.push_back(*dimension);
    if (dimensions.size() > limits::nesting)
      throw LimitExceeded{previous().range, "an array has more dimensions than", limits::nesting};
  }
  for (const TokenRange dimension : dimensions | std::views::reverse) {
    if (dimension.empty()) {
      element = make_array(std::move(element), 0);
      continue;
    }
    const std::optional<Constant> value = evaluate(dimension);
    std::optional<std::uint64_t> length = value.and_then(&Constant::natural);
    std::string doubt = fmt::format("the length '{}' is not a positive constant that can be evaluated",
                                    spell(out_->tokens_in(dimension)));
    if (value && value->specialization == Specialization::expression) {
      doubt = "its length is computed from a specialization constant";
      length.reset();
    }
    if (length == 0) length.reset();
    Type array = *make_array(std::move(element), length, length ? "" : std::move(doubt));
    array.is_specialized = value && value->specialization != Specialization::none;
    if (array.is_specialized || (!length && !symbols().specialized.empty()))
      array.specialized_length = evaluate_specialized(dimension).and_then(&Constant::natural);
    element = make_type(std::move(array));
  }
  return element;
}

}  // namespace core
