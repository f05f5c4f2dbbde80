#include "core/sema/written_types.hpp"

#include <fmt/format.h>
#include <ranges>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

std::optional<std::uint64_t> value_of(const Declarations& source, TokenRange expression,
                                      const std::string& scope) {
  return evaluate(source.tokens_in(expression), source.symbols.constant_scope(scope))
      .and_then(&Constant::natural);
}

/// `vector<float, 3>` or `matrix<float, 3, 4>`. Null when the arguments do not suit it.
TypeRef shaped(Type type, const Type& component, const std::vector<std::optional<std::uint64_t>>& dimensions) {
  if (component.kind != TypeKind::scalar || dimensions.size() > 2) return nullptr;
  type.scalar = component.scalar;
  for (const auto& [position, dimension] : dimensions | std::views::enumerate) {
    if (dimension < 1 || dimension > 4) return nullptr;
    (position == 0 ? type.rows : type.columns) = static_cast<std::uint32_t>(*dimension);
  }
  return make_type(std::move(type));
}

void add_arguments(WrittenType& written, const Declarations& source, TokenRange list, const std::string& scope,
                   const TypeBindings& bindings) {
  std::vector<std::string> spelled;
  std::vector<std::optional<std::uint64_t>> numbers;
  for (const TokenRange item : source.list_items(list, true)) {
    const std::optional<std::uint64_t> number = value_of(source, item, scope);
    if (!spelled.empty()) numbers.push_back(number);
    written.arguments.push_back(type_written_at(source, item.begin, scope, bindings).type);
    spelled.push_back(number ? std::to_string(*number) : written.arguments.back()->name);
  }
  const std::string name = fmt::format("{}<{}>", written.name, join(spelled, ", "));
  const TypeRef plain = std::exchange(written.type, source.symbols.type(name, scope));
  if (written.type || !plain || written.arguments.empty()) return;
  Type type = *plain;
  type.name = name;
  if (plain->kind == TypeKind::resource) {
    type.element = written.arguments.front();
    written.type = make_type(std::move(type));
  } else if (is_one_of(written.name, {"vector", "matrix"})) {
    written.type = shaped(std::move(type), *written.arguments.front(), numbers);
  }
}

void read_attributes(const Declarations& source, TokenRange list, const std::string& scope, Qualifiers& out) {
  if (source.token(list.begin).is("[")) list = {list.begin + 1, list.end - 1};
  for (const TokenRange item : source.list_items(list)) {
    Qualifier qualifier;
    TokenIndex at = item.begin;
    for (; at < item.end && !source.token(at).is("("); ++at) qualifier.name += source.token(at).text;
    if (qualifier.name.starts_with("vk_")) qualifier.name.replace(2, 1, "::");
    for (const TokenRange argument : source.list_items({at + 1, item.end - 1}))
      qualifier.arguments.push_back(value_of(source, argument, scope));
    out.all.push_back(std::move(qualifier));
  }
}

Parameter parameter_in(const Declarations& source, TokenRange item, const std::string& scope) {
  Parameter parameter;
  TokenIndex at = item.begin;
  for (; at < item.end; at = source.brackets.after(at)) {
    const Token& token = source.token(at);
    const bool is_keyword =
        is_qualifier_keyword(token.text, source.options().language) && !source.symbols.type(token.text, scope);
    if (token.is("["))
      read_attributes(source, {at + 1, source.brackets.after(at) - 1}, scope, parameter.qualifiers);
    if (is_keyword) parameter.qualifiers.all.push_back({.name = std::string{token.text}});
    if (!is_keyword && !token.is("[")) break;
  }
  parameter.written = type_written_at(source, at, scope);
  at = parameter.written.end;
  Field& field = parameter.field;
  field = {.name = std::string{source.token(at).text},
           .type = parameter.written.type,
           .name_range = source.token(at).range};
  if (at >= item.end || !source.token(at).is_name())
    field.type = make_unknown("?", "a parameter cannot be read");
  std::vector<std::optional<std::uint64_t>> lengths;
  for (++at; at < item.end && source.token(at).is("["); at = source.brackets.after(at))
    lengths.push_back(value_of(source, {at + 1, source.brackets.after(at) - 1}, scope));
  for (const std::optional<std::uint64_t> length : lengths | std::views::reverse)
    field.type = make_array(field.type, length);
  const bool has_semantic = at + 1 < item.end && source.token(at).is(":");
  field.linkage = linkage_of(parameter.qualifiers, has_semantic ? lowercase(source.token(at + 1).text) : "");
  return parameter;
}

}  // namespace

WrittenType type_written_at(const Declarations& source, TokenIndex at, const std::string& scope,
                            const TypeBindings& bindings) {
  while (is_one_of(source.token(at).text, {"const", "unorm", "snorm", "typename"})) ++at;
  const bool is_unsigned = source.token(at).is("unsigned") && source.token(at + 1).text.starts_with("int");
  if (is_unsigned) ++at;
  WrittenType written{.name = (is_unsigned ? "u" : "") + std::string{source.token(at++).text}};
  const bool is_slang = source.options().language == Language::slang;
  const auto continues = [&] {
    const bool is_dotted = is_slang && source.token(at).is(".") && !source.symbols.type(written.name, scope);
    return (source.token(at).is("::") || is_dotted) && source.token(at + 1).is_name();
  };
  for (; continues(); at += 2) written.name += "::" + std::string{source.token(at + 1).text};
  const auto bound = bindings.find(written.name);
  written.type = bound != bindings.end() ? bound->second : source.symbols.type(written.name, scope);
  if (const std::optional<TokenIndex> after = source.after_angle_list(at)) {
    add_arguments(written, source, {at + 1, *after - 1}, scope, bindings);
    at = *after;
  }
  if (!written.type)
    written.type = make_unknown(written.name, fmt::format("the type '{}' cannot be resolved", written.name));
  while (may_follow_type(source.token(at).text)) ++at;
  written.end = at;
  return written;
}

std::vector<Parameter> parameters_of(const Declarations& source, const Function& function) {
  std::vector<Parameter> parameters;
  for (const TokenRange item : source.list_items(function.parameters, true)) {
    if (!source.token(item.begin).is("void")) parameters.push_back(parameter_in(source, item, function.scope));
  }
  return parameters;
}

std::shared_ptr<const Linkage> linkage_of(const Qualifiers& qualifiers, const std::string& semantic) {
  if (qualifiers.all.empty() && semantic.empty()) return nullptr;
  const std::string_view location = qualifiers.last_of({"location", "vk::location"});
  Linkage linkage{.semantic = semantic,
                  .states_location = !location.empty(),
                  .location = qualifiers.argument(location, 0),
                  .component = qualifiers.argument("component", 0, 0),
                  .is_vulkan_built_in = qualifiers.has("vk::builtin")};
  for (const std::string_view word : {"flat", "nointerpolation", "noperspective", "centroid", "sample"}) {
    if (qualifiers.has(word)) linkage.interpolation += word;
  }
  const bool says_nothing =
      semantic.empty() && location.empty() && linkage.interpolation.empty() && !linkage.is_vulkan_built_in;
  return says_nothing ? nullptr : std::make_shared<Linkage>(std::move(linkage));
}

}  // namespace core
