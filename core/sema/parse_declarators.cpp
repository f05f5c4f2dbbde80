// What follows a type: variables, members, constants and functions.
#include <bit>
#include <ranges>

#include "core/base/text.hpp"
#include "core/model/image_format.hpp"
#include "core/sema/parser.hpp"
#include "core/sema/written_types.hpp"

namespace core {

namespace {

std::string declared_image_format(const Qualifiers& qualifiers) {
  for (const Qualifier& qualifier : qualifiers.all) {
    if (is_one_of(qualifier.name, {"format", "vk::image_format"})) return glsl_format_name(qualifier.text);
    if (find_image_format(qualifier.name) != nullptr) return qualifier.name;
  }
  return {};
}

}  // namespace

bool Parser::parse_declarators(const Qualifiers& qualifiers, const TypeRef& type, const SourceRange& specifiers,
                               Owner* owner) {
  const bool is_function =
      peek().is("operator") || is_one_of(peek(1).text, {"(", "::"}) ||
      (peek(1).is("<") && out_->token(out_->after_angle_list(at_ + 1).value_or(0)).is("("));
  if (peek().is_name() && is_function) return parse_function(qualifiers, type);

  while (true) {
    std::optional<Declarator> declarator = parse_declarator(type);
    if (!declarator) return false;
    const bool more = accept(",");
    if (!more && !end_statement()) return false;
    Field& field = declarator->field;
    field.end = previous().range;

    const bool is_as_written = !previous().from_macro && field.name_range.file == specifiers.file &&
                               field.name_range.text() == field.name &&
                               specifiers.end <= field.name_range.begin &&
                               is_one_of(field.end.text(), {",", ";"});
    if (specifiers && is_as_written && declarator->semantic.empty() && !declarator->has_effect_annotations)
      field.specifiers = specifiers;
    declare(std::move(*declarator), qualifiers, owner);
    if (!more) return true;
  }
}

std::optional<Parser::Declarator> Parser::parse_declarator(TypeRef type) {
  Declarator declarator{.field = {.name_range = peek().range}};
  if (peek().is_name()) {
    declarator.field.name = out_->token(at_++).text;
  } else if (!peek().is(":")) {  // a bit-field needs no name
    return std::nullopt;
  }
  // After a forgotten `;`, a bracket on the next line starts an attribute.
  declarator.field.type = peek().starts_line ? std::move(type) : parse_dimensions(std::move(type));
  if (!declarator.field.type || !parse_annotations(declarator)) return std::nullopt;
  if (declarator.field.name.empty() && !declarator.field.bit_width) return std::nullopt;
  declarator.has_effect_annotations = !is_glsl() && peek().is("<");
  if (declarator.has_effect_annotations && !take_group("<") && !skip_effect_annotations()) return std::nullopt;
  if (accept("=") || (!declarator.field.type->holds_data && peek().is("{")))
    declarator.initializer = take_initializer();
  return declarator;
}

/// `var name : Type = value;`, at the keyword.
bool Parser::parse_slang_variable(const Qualifiers& qualifiers, Owner* owner) {
  Declarator declarator{.field = {.name = std::string{peek(1).text}, .name_range = peek(1).range}};
  Qualifiers all = qualifiers;
  if (peek().is("let")) all.all.push_back({.name = "const"});
  at_ += 2;
  declarator.field.type = accept(":") ? parse_type(qualifiers) : make_unknown("?", "its type is not written");
  if (!declarator.field.type || !parse_annotations(declarator)) return false;
  if (accept("=")) declarator.initializer = take_initializer();
  if (!end_statement()) return false;
  declarator.field.end = previous().range;
  declare(std::move(declarator), all, owner);
  return true;
}

/// Up to a `,` or a `;`, or to a line that can only start another declaration.
TokenRange Parser::take_initializer() {
  const TokenIndex begin = at_;
  while (!at_end() && !peek().is(",") && !peek().is(";")) {
    const TokenIndex after_type = out_->after_angle_list(at_ + 1).value_or(at_ + 1);
    const bool declares = peek().is("layout") || (peek().is_name() && out_->token(after_type).is_name());
    if (peek().starts_line && (declares || (peek().is("[") && peek().indent == 0))) break;
    const bool constructs = peek().is_name() && out_->token(after_type).is("(");
    at_ = std::min(constructs ? after_type : out_->brackets.after(at_), end_);
  }
  return {begin, at_};
}

/// At the function's name.
bool Parser::parse_function(const Qualifiers& qualifiers, TypeRef result) {
  Function function{.result = std::move(result), .qualifiers = qualifiers, .name_range = peek().range};
  const std::optional<std::string> name = take_qualified_name();
  if (!name) return false;
  function.name = unqualified(*name);
  function.scope = scope_ + name->substr(0, name->size() - function.name.size());
  // The definition of a static member, which takes no room in any buffer.
  if (name->contains("::") && is_one_of(peek().text, {"=", ";", "["})) {
    take_initializer();
    return end_statement();
  }
  if (function.name == "operator") {
    do {
      at_ = out_->brackets.after(at_);
    } while (!at_end() && !is_one_of(peek().text, {"(", ";", "{"}));
  }
  const std::optional<TokenRange> generics = take_group("<");
  const std::optional<TokenRange> parameters = take_group("(");
  if (!parameters) return false;
  function.parameters = *parameters;

  accept("const");
  if (is_slang() && accept("->")) function.result = parse_type({});
  Declarator annotations;
  if (!function.result || !parse_annotations(annotations)) return false;
  function.semantic = std::move(annotations.semantic);
  if (is_slang() && is_one_of(peek().text, {"where", "throws"})) {
    while (!at_end() && !peek().is("{") && !peek().is(";")) ++at_;
  }
  if (!peek().starts_line) take_group("[");  // a GLSL attribute, or the length of an HLSL result
  if (accept(";")) return true;

  const std::optional<TokenRange> inside = take_group("{");
  if (!inside) return false;
  function.body = {inside->begin - 1, inside->end + 1};
  if (in_instance_) return true;
  if (generics && is_slang()) add_template(*generics, generics->begin - 2);
  symbols().functions[function.scope + function.name].push_back(out_->functions.size());
  out_->functions.push_back(std::move(function));
  return true;
}

void Parser::declare(Declarator declarator, const Qualifiers& qualifiers, Owner* owner) {
  if (qualifiers.has("const") && (owner == nullptr || qualifiers.has("static")))
    declare_constant(declarator, qualifiers);
  Field& field = declarator.field;
  place(field, qualifiers, owner);
  if (owner != nullptr) field.linkage = linkage_of(qualifiers, declarator.semantic);
  // Slang ignores a majorness keyword on an array, though not on the typedef of its elements.
  if (is_slang() && field.type->kind == TypeKind::array && qualifiers.majorness() != Majorness::inherited)
    field.type = with_majorness(field.type, Majorness::inherited);
  if (owner == nullptr) place_by_registers(field, declarator.registers);

  const bool is_own_storage = qualifiers.has("static") || qualifiers.has("groupshared");
  // A resource in a cbuffer is bound by itself, as if it were declared outside.
  if (owner == nullptr || (owner->is_constant_buffer && (is_own_storage || !field.type->holds_data))) {
    const bool is_in_dxil_cbuffer = owner != nullptr && !is_own_storage && language() == Language::hlsl &&
                                    out_->options().target == Target::d3d12;
    if (is_in_dxil_cbuffer && (field.offset || holds_structured_buffer(*field.type)))
      owner->doubt =
          fmt::format("DXC may count bytes for the resource '{}'; declare it outside the buffer", field.name);
    if (field.doubt.empty()) field.doubt = out_->doubt;
    add_variable({.field = std::move(field),
                  .qualifiers = qualifiers,
                  .registers = std::move(declarator.registers),
                  .initializer = declarator.initializer,
                  .block_name = owner != nullptr ? owner->name_range : SourceRange{}});
  } else if (!is_own_storage) {
    if (owner->is_constant_buffer) field.name.insert(0, scope_.substr(owner->scope.size()));
    if (!owner->doubt.empty()) field.doubt = std::exchange(owner->doubt, {});
    owner->fields.push_back(std::move(field));
  }
}

void Parser::declare_constant(const Declarator& declarator, const Qualifiers& qualifiers) {
  std::optional<Constant> value;
  // Without `static`, an HLSL const is a uniform. Slang links an `extern` one later.
  if (is_glsl() || (qualifiers.has("static") && !qualifiers.has("extern")))
    value = evaluate(declarator.initializer);
  const bool was_specialized = value && value->specialization != Specialization::none;
  if (value) value = convert(std::move(*value), *declarator.field.type);
  if (value && !was_specialized && qualifiers.has("constant_id"))
    value->specialization = Specialization::constant;
  if (!value || value->specialization != Specialization::none) specialize(declarator, qualifiers);
  symbols().constants[scope_ + declarator.field.name] = std::move(value);
}

/// Works out what a constant is in the pipeline, if specialization can change it.
void Parser::specialize(const Declarator& declarator, const Qualifiers& qualifiers) {
  const std::string_view mark = qualifiers.last_of(
      {"constant_id", "vk::constant_id", "specializationconstant", "vk::specialization_constant"});
  const bool is_uniform = !is_glsl() && !qualifiers.has("static");
  if (mark.empty() && (symbols().specialized.empty() || is_uniform || qualifiers.has("extern"))) return;
  std::optional<Constant> value =
      mark.empty() ? std::nullopt : setting_for(declarator.field.name, qualifiers.argument(mark, 0));
  if (!value) value = evaluate_specialized(declarator.initializer);
  symbols().specialized[scope_ + declarator.field.name] =
      value ? convert(std::move(*value), *declarator.field.type) : std::nullopt;
}

/// The value that the settings give to a specialization constant.
std::optional<Constant> Parser::setting_for(std::string_view name, std::optional<std::uint32_t> id) const {
  for (const Define& setting : out_->options().specialization | std::views::reverse) {
    if (setting.name != name && (!id || parse_decimal(setting.name) != id)) continue;
    TextArena arena;
    return core::evaluate(lex(setting.value, nullptr, arena), symbols().constant_scope(""));
  }
  return std::nullopt;
}

/// A loose constant's register is its place among the others.
void Parser::place_by_registers(Field& field, const std::vector<Register>& registers) const {
  if (registers.empty() || without_arrays(field.type)->kind == TypeKind::resource) return;
  // For D3D, DXC takes the last register whatever its letter, even the `t` of a struct that holds a texture.
  const bool is_dxil = language() == Language::hlsl && out_->options().target == Target::d3d12;
  const Register& assigned = is_dxil ? registers.back() : registers.front();
  if (assigned.unreadable && field.type->holds_data) field.doubt = "its register cannot be read";
  if (assigned.index && (is_dxil || assigned.letter == 'c'))
    field.offset = {Bytes{*assigned.index} * 16, OffsetSyntax::c_register};
}

/// Applies the qualifiers that move a member.
void Parser::place(Field& field, const Qualifiers& qualifiers, const Owner* owner) const {
  const std::string_view offset_name = is_glsl() ? "offset" : "vk::offset";
  if (qualifiers.has(offset_name) && (is_glsl() || out_->options().target == Target::vulkan)) {
    if (const std::optional<std::uint32_t> offset = qualifiers.argument(offset_name, 0)) {
      field.offset = {*offset, is_glsl() ? OffsetSyntax::glsl_offset : OffsetSyntax::vk_offset};
    } else {
      field.doubt = "an explicit offset cannot be evaluated";
    }
  }
  field.image_format = declared_image_format(qualifiers);
  if (!is_glsl()) return;
  field.majorness = qualifiers.majorness();
  if (owner == nullptr) return;
  field.align = qualifiers.has("align") ? std::optional<Bytes>{qualifiers.argument("align", 0)} : owner->align;
  if ((qualifiers.has("align") || field.align) && !std::has_single_bit(field.align.value_or(0))) {
    field.align.reset();
    field.doubt = "an align qualifier is not a power of two";
  }
  if (!owner->honours_align) field.ignored_align = std::exchange(field.align, std::nullopt);
}

void Parser::add_variable(Variable variable) {
  if (in_template_ || in_instance_) return;
  variable.scope = scope_;
  const std::size_t index = out_->variables.size();
  if (!variable.members_are_global) {
    symbols().globals[scope_ + variable.field.name] = {.variable = index};
  } else if (!variable.qualifiers.has("buffer_reference")) {
    for (const Field& member : variable.field.type->fields) {
      symbols().globals[scope_ + member.name] = {.variable = index, .is_block_member = true};
    }
  }
  out_->variables.push_back(std::move(variable));
}

}  // namespace core
