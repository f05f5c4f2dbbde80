#include "core/fixes/binding_fixes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/fixes/free_slots.hpp"
#include "core/fixes/member_text.hpp"
#include "core/sema/body.hpp"
#include "core/sema/mentions.hpp"

namespace core {
namespace {

/// The value in the last `binding = 2` or `vk::binding(2)` of a declaration, or null.
SyntaxNode binding_in(SyntaxNode declaration) {
  SyntaxNode value;
  for (const SyntaxNode each : declaration.child(SyntaxKind::qualifiers).children()) {
    if (each.is(SyntaxKind::layout_qualifier) && each.token().is("binding")) value = each.child(0);
    if (each.child(SyntaxKind::label).last_token().is("binding"))
      value = each.child(SyntaxKind::arguments).child(0);
  }
  return value;
}

/// The `2` of `binding = 2` or `vk::binding(2)`, or the `t2` of `register(t2)`. Null if it is not written there
/// as one word.
const Token* slot_token(const Resource& resource, const Declarations& source) {
  const auto plain = [](SyntaxNode value, std::size_t letters) {
    const Token& word = value.first_token();
    return value.tokens().size() == 1 && !word.from_macro && parse_decimal(word.text.substr(letters)) ? &word
                                                                                                      : nullptr;
  };
  const SyntaxNode named = syntax_at(source, resource.variable_range);
  const SyntaxNode binding = binding_in(declaration_of(named));
  // On Vulkan the attribute wins over a register.
  if (binding && resource.slot.slot_class >= SlotClass::descriptor) return plain(binding, 0);
  const Token* found = nullptr;
  for (const SyntaxNode each : named.children()) {
    if (each.is(SyntaxKind::register_binding) && each.child(0).token().is_name() &&
        parse_decimal(each.child(0).token().text.substr(1)))
      found = plain(each.child(0), 1);
  }
  return found;
}

std::string unused_name(std::string name, const FixContext& context) {
  while (std::ranges::contains(context.source->tokens, name, &Token::text) ||
         !context.project->mentioning({name}).empty())
    name += '2';
  return name;
}

/// Turns each `block.array` into `renamed.array`.
Result<void> rename_uses(std::vector<TextEdit>& edits, const Resource& block, const std::string& renamed,
                         const Declarations& source) {
  const Type& type = *block.layout->root->type;
  const Result<std::vector<const Token*>> uses = instances_before_array(type, source);
  if (!uses) return std::unexpected(uses.error());
  // A macro can repeat its argument, and a file can be included twice.
  std::set<std::pair<const SourceFile*, SourceOffset>> seen;
  for (const Token* name : *uses) {
    if (name->from_macro) return fail("a macro uses '{}.{}'", block.name, type.fields.back().name);
    if (seen.emplace(name->range.file, name->range.begin).second) edits.push_back({name->range, renamed});
  }
  return {};
}

Result<std::vector<TextEdit>> split_edits(const FixContext& context, const Resource& block) {
  const Declarations& source = *context.source;
  const Type& type = *block.layout->root->type;
  const Field& array = type.fields.back();
  const Field& last = type.fields[type.fields.size() - 2];
  if (const Result<void> editable = check_editable(array).and_then([&] { return check_editable(last); });
      !editable)
    return std::unexpected(editable.error());
  const SyntaxNode declaration = syntax_at(source, type.name_range);
  if (!declaration.is(SyntaxKind::interface_block) || array.offset || last.specifiers == array.specifiers ||
      std::ranges::any_of(declaration.tokens(), [&](const Token& token) {
        return token.from_macro && token.range.end <= type.name_range.end;
      }))
    return fail("'{}' is not a plain declaration", type.name);

  const SyntaxNode binding = binding_in(declaration);
  if (!binding)
    return fail("'{}' states no binding, so a new block would shift those that are given out", type.name);
  const Result<std::uint32_t> free_binding =
      FreeSlots::around(block, context).transform(&FreeSlots::binding_above_all);
  if (!free_binding) return std::unexpected(free_binding.error());
  const SourceFile& file = *type.end.file;
  if (binding.tokens().size() != 1) return fail("the binding of '{}' is an expression", type.name);
  const SourceRange number = binding.source_range();
  const std::string head =
      fmt::format("{}{}{}", SourceRange{&file, declaration.first_token().range.begin, number.begin}.text(),
                  *free_binding, SourceRange{&file, number.end, type.name_range.begin}.text());

  const std::string separator = separator_near(array);
  const std::string line_break =
      separator == " " ? separator : separator.substr(0, separator.find_first_of(" \t"));
  const SourceOffset cut = separator == " " ? last.end.end : end_of_trailing_comment(file, last.end.end);
  std::vector<TextEdit> edits{
      {{&file, cut, cut},
       fmt::format("{0}{1}{0}{2}{3} {{", line_break, SourceRange{&file, type.end.begin, block.end.end}.text(),
                   head, unused_name(type.name + "Array", context))}};
  if (block.members_are_global) return edits;
  const std::string renamed = unused_name(block.name + "_array", context);
  edits.push_back({block.name_range, renamed});
  return rename_uses(edits, block, renamed, source).transform([&] { return std::move(edits); });
}

}  // namespace

std::optional<Fix> move_to_free_slot(const FixContext& context, const Finding& finding) {
  const auto shader = std::ranges::find(context.shaders, finding.targets.front(), &ShaderFacts::target);
  const auto resource = std::ranges::find(shader->resources, finding.range, &Resource::name_range);
  if (resource == shader->resources.end() || resource->name_range != resource->variable_range)
    return std::nullopt;
  const Token* slot = slot_token(*resource, *context.source);
  if (slot == nullptr) return std::nullopt;
  const std::string_view letter = slot->text.substr(0, slot->is_name() ? 1 : 0);
  const Result<FreeSlots> slots = FreeSlots::around(*resource, context);
  const std::optional<std::int64_t> number =
      slots ? slots->number_instead_of(*parse_decimal(slot->text.substr(letter.size()))) : std::nullopt;
  const Result<void> allowed = slots.and_then(&FreeSlots::check_is_unshared);
  if (!allowed)
    return Fix{fmt::format("Move '{}' to a free slot", resource->name), std::unexpected(allowed.error())};
  if (!number) return std::nullopt;
  const std::string text = fmt::format("{}{}", letter, *number);
  return Fix{.title = fmt::format("Move '{}' to {}{}", resource->name, slot->is_name() ? "" : "binding ", text),
             .edits = std::vector<TextEdit>{{slot->range, text}},
             .change = Change::slot};
}

Result<std::vector<const Token*>> instances_before_array(const Type& type, const Declarations& source) {
  const std::string& array = type.fields.back().name;
  std::vector<const Token*> uses;
  for (TokenIndex at = 0; at < source.tokens.size(); ++at) {
    const Body* body = source.tokens[at].is(array) ? body_at(source, at) : nullptr;
    if (body == nullptr) continue;
    const SyntaxNode name = body->node_at(at);
    SyntaxNode instance = name.parent().child(0);
    const bool is_member = name.parent().is(SyntaxKind::member) && instance != name;
    const Ty& owner = body->type_of(instance);
    if (!name.is(SyntaxKind::error) && (!is_member || (owner->is_known() && owner->lowered->end != type.end)))
      continue;
    while (instance.is(SyntaxKind::index) || instance.is(SyntaxKind::parenthesized))
      instance = instance.child(0);
    if (!is_member || !owner->is_known() || !instance.is(SyntaxKind::name))
      return fail("{} may use '{}', and cannot be read", line_name_of(source.tokens[at].range), array);
    uses.push_back(&instance.token());
  }
  return uses;
}

Fix split_header_from_array(const FixContext& context, const Resource& block) {
  const Type& type = *block.layout->root->type;
  return {fmt::format("Move '{}' out of '{}', into a block with a binding of its own", type.fields.back().name,
                      type.name),
          split_edits(context, block),
          false,
          Change::split,
          {&type}};
}

}  // namespace core
