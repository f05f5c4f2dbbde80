// From declarations to the fields and structs that the layout engine takes. Whatever cannot be read, or may
// have been changed by a macro that we lack, leaves a doubt on the next field.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/model/image_format.hpp"
#include "core/sema/resolver.hpp"

namespace core {

/// The struct or the block whose members are being lowered.
struct Resolver::MemberList {
  SyntaxNode node;
  const Qualifiers* block = nullptr;
  std::vector<Field> fields;
  std::string doubt;   // for the next field, or else for the size
  std::string prefix;  // of the scope that its fields are named from
};

namespace {

std::string declared_image_format(const Qualifiers& qualifiers) {
  for (const Qualifier& qualifier : qualifiers.all) {
    if (is_one_of(qualifier.name, {"format", "vk::image_format"})) return glsl_format_name(qualifier.text);
    if (find_image_format(qualifier.name) != nullptr) return qualifier.name;
  }
  return {};
}

/// From `c2` or `c2.y`. A register has four components of 4 bytes, whatever the member's type.
std::optional<Bytes> packoffset_of(Tokens arguments) {
  const std::string text = spell(arguments);
  const std::vector<std::string_view> parts = split(text, '.');
  if (!(text.starts_with('c') || text.starts_with('C')) || parts.size() > 2) return std::nullopt;
  const std::string_view number = trim(parts[0].substr(1));
  const std::optional<std::uint32_t> row = number.empty() ? 0 : parse_decimal(number);
  const std::string_view letter = parts.size() == 2 ? trim(parts[1]) : "x";
  const std::size_t component = std::string_view{"xyzwrgba"}.find(letter);
  if (!row || letter.size() != 1 || component == std::string_view::npos) return std::nullopt;
  return Bytes{*row} * 16 + component % 4 * 4;
}

/// The `,` or `;` after a declarator, or else its last token.
const Token& end_of(SyntaxNode declarator) {
  const bool is_ended = declarator.range().end < declarator.parent().range().end &&
                        is_one_of(declarator.next_token().text, {",", ";"});
  return is_ended ? declarator.next_token() : declarator.last_token();
}

/// The qualifiers and the type before a declarator. Empty when it is not safe to edit: a macro made part of it,
/// or its parts are a macro's arguments, which are not written as a declaration is.
SourceRange specifiers_of(SyntaxNode declarator, const Field& field) {
  const SyntaxNode variables = declarator.parent();
  const SyntaxNode type = variables.child(SyntaxKind::type);
  if (!variables.is(SyntaxKind::variables) || !type || type.child(SyntaxKind::record) ||
      type.child(SyntaxKind::enumeration) || declarator.child(SyntaxKind::effect_annotations))
    return {};
  const SourceRange& first = variables.first_token().range;
  const SourceRange& last = type.last_token().range;
  const SourceRange& next = type.next_token().range;
  const SourceFile* file = field.name_range.file;
  const bool is_in_order = first.file == file && last.file == file && next.file == file &&
                           first.begin <= last.begin && last.end <= next.begin &&
                           last.end <= field.name_range.begin;
  const bool is_as_written = is_in_order && !SourceRange{file, last.end, next.begin}.text().contains(',') &&
                             !end_of(declarator).from_macro && field.name_range.text() == field.name &&
                             is_one_of(field.end.text(), {",", ";"});
  return is_as_written ? covering(first, last) : SourceRange{};
}

/// Up to the brace or the `;` that decides what an item is.
Tokens head_of(SyntaxNode item) {
  const Tokens all = item.tokens();
  const auto end = std::ranges::find_if(all, [](const Token& each) { return each.is(";") || each.is("{"); });
  return {all.data(), static_cast<std::size_t>(end - all.begin()) + 1};
}

bool has_own_storage(SyntaxNode variables) {
  return has_keyword(variables, "static") || has_keyword(variables, "groupshared");
}

}  // namespace

bool is_lifted_out(SyntaxNode variables, const Type& type) {
  return has_own_storage(variables) || !type.holds_data;
}

std::string why_unreadable(SyntaxNode error) {
  const SourceRange& first = error.first_token().range;
  return fmt::format("the declaration on line {} cannot be read: finish it, or define the macros in it",
                     first ? first.file->line_of(first.begin) : 0);
}

/// Notes one that is malformed.
std::optional<Bytes> Resolver::read_packoffset(SyntaxNode node) {
  const Tokens arguments = node.tokens().subspan(2, node.tokens().size() - 3);
  const std::optional<Bytes> offset = packoffset_of(arguments);
  if (!offset && !is_doubtful(arguments)) add_unique(malformed_packoffsets, node.range().begin + 2);
  return offset;
}

PlacedField Resolver::lower_field(SyntaxNode declarator, const Ty& type, FieldSite site,
                                  const Context& context) {
  PlacedField placed{.field = {.name = std::string{declarator.token().text},
                               .type = type->lowered,
                               .name_range = declarator.first_token().range,
                               .end = end_of(declarator).range,
                               .image_format = declared_image_format(*site.qualifiers)}};
  Field& field = placed.field;
  std::vector<Bytes> packoffsets;
  std::string semantic;
  const auto set_width = [&field](const std::optional<Constant>& value) {
    const std::optional<std::uint64_t> width = value.and_then(&Constant::natural);
    if (width && *width <= 64) field.bit_width = static_cast<std::uint32_t>(*width);
    if (!field.bit_width)
      field.doubt = "the width of a bit-field is not a constant that can be evaluated: define the names in it";
  };
  for (const SyntaxNode each : declarator.children()) {
    if (each.is(SyntaxKind::register_binding)) placed.registers.push_back(register_of(each, context));
    if (each.is(SyntaxKind::bit_width)) set_width(value_of(each, context));
    if (each.is(SyntaxKind::semantic)) {
      const std::vector<Found> constant = look_up(each.token().text, Wanted::constant, context);
      if (constant.empty() && !field.name.empty()) {
        semantic = lowercase(each.token().text);
      } else {
        set_width(constant.empty() || each.token().follows_doubt ? std::nullopt
                                                                 : value_of(constant.front(), context, false));
      }
    }
    if (!each.is(SyntaxKind::packoffset)) continue;
    const std::optional<Bytes> offset = read_packoffset(each);
    if (offset) packoffsets.push_back(*offset);
    if (!offset) field.doubt = "a packoffset cannot be read: write it as in packoffset(c1.y)";
  }
  if (semantic.empty()) field.specifiers = specifiers_of(declarator, field);
  if (site.is_member) field.linkage = linkage_of(*site.qualifiers, semantic);
  site.options = options_;
  site.registers = placed.registers;
  site.packoffsets = packoffsets;
  dialect().place(field, site);
  return placed;
}

TypeRef Resolver::lower_members(SyntaxNode node, std::string name, const Context& context) {
  MemberList list{.node = node, .prefix = symbols().prefix_of(context.scope)};
  Qualifiers block;
  if (node.is(SyntaxKind::interface_block)) {
    block = qualifiers_of(node, context);
    list.block = &block;
    if (block.has("align") && !block.argument("align", 0))
      list.doubt = "the block's align qualifier cannot be evaluated: define the names in it";
  }
  lower_bases(node, context, list);
  if (node.first_token().is("interface"))
    list.doubt = fmt::format("'{}' is an interface, which has no fixed size", name);
  if (node.child(SyntaxKind::template_parameters) || node.child(SyntaxKind::template_arguments))
    list.doubt = fmt::format("'{}' is generic", name);
  const SyntaxNode members = node.child(SyntaxKind::members);
  lower_items(members, context, list);

  const SyntaxNode named = node.is(SyntaxKind::constant_buffer) ? node.child(SyntaxKind::declarator) : node;
  const SourceRange& end = members.last_token().range;
  TypeRef type = make_type({.kind = TypeKind::structure,
                            .name = std::move(name),
                            .doubt = std::move(list.doubt),
                            .fields = std::move(list.fields),
                            .name_range = named.token().range,
                            .end = end});
  // Only a limit makes a struct unknown. No compiler is shown it, since each would take for ever.
  if (type->kind == TypeKind::unknown && !oversized)
    oversized = {ProblemKind::compiler_failed, named.token().range ? named.token().range : end, type->doubt};
  return type;
}

void Resolver::lower_bases(SyntaxNode record, const Context& context, MemberList& list) {
  for (const SyntaxNode each : record.child(SyntaxKind::bases).children()) {
    const Symbol& link = symbols()[symbols().declared_by(each)];
    const TypeRef base = resolve_again(link.type, each, link, context.bindings)->lowered;
    // An interface adds no bytes. Slang's built-in ones, of which we know no layout, all start with I.
    const bool is_interface = base->kind == TypeKind::structure ? base->fields.empty()
                                                                : dialect().grammar().has_generics &&
                                                                      unqualified(base->name).starts_with('I');
    if (!is_interface)
      list.fields.push_back(
          {.name = base->name, .type = base, .name_range = each.first_token().range, .is_base = true});
  }
}

void Resolver::lower_items(SyntaxNode members, const Context& context, MemberList& list) {
  const auto note_doubt = [&list](Tokens tokens) {
    if (is_doubtful(tokens))
      list.doubt =
          "it depends on a macro, a condition or an include that cannot be resolved: check \"defines\" and "
          "\"includePaths\"";
  };
  for (const SyntaxNode item : members.children()) {
    note_doubt(head_of(item));
    const SyntaxNode variables = item.is(SyntaxKind::error) ? item.child(SyntaxKind::variables) : item;
    if (variables.is(SyntaxKind::variables)) lower_variables(variables, context, list);
    if (item.is(SyntaxKind::error)) list.doubt = why_unreadable(item);
    if (item.is(SyntaxKind::name_space)) {
      const ScopeId inner = symbols()[symbols().declared_by(last_name_of(name_in(item)))].members;
      lower_items(item.child(SyntaxKind::members),
                  {inner == ScopeId::none ? context.scope : inner, context.bindings}, list);
    }
  }
  note_doubt({&members.last_token(), 1});
}

void Resolver::lower_variables(SyntaxNode variables, const Context& context, MemberList& list) {
  if (has_own_storage(variables)) return;
  const bool is_constant_buffer = list.node.is(SyntaxKind::constant_buffer);
  const Qualifiers qualifiers = qualifiers_of(variables, context);
  for (const SyntaxNode declarator : variables.children()) {
    if (!declarator.is(SyntaxKind::declarator)) continue;
    const Symbol& symbol = symbols()[symbols().declared_by(declarator)];
    const Ty type = symbol.type->is_dependent ? resolve_again(symbol.type, declarator, symbol, context.bindings)
                                              : symbol.type;
    Field field = lower_field(declarator, type,
                              {.qualifiers = &qualifiers, .block = list.block, .is_member = true}, context)
                      .field;
    if (is_constant_buffer && is_lifted_out(variables, *field.type)) {
      if (dialect().may_take_bytes(field, *options_))
        list.doubt =
            fmt::format("DXC may count bytes for the resource '{}'; declare it outside the buffer", field.name);
      continue;
    }
    if (is_constant_buffer) field.name.insert(0, symbols().prefix_of(context.scope).substr(list.prefix.size()));
    if (!list.doubt.empty()) field.doubt = std::exchange(list.doubt, {});
    list.fields.push_back(std::move(field));
  }
}

}  // namespace core
