#include "core/fixes/binding_fixes.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/fixes/free_slots.hpp"
#include "core/fixes/member_text.hpp"
#include "core/sema/declarations.hpp"
#include "core/sema/locals.hpp"

namespace core {
namespace {

TokenIndex token_at(const SourceRange& range, const Declarations& source) {
  return std::ranges::find(source.tokens, range, &Token::range) - source.tokens.begin();
}

/// From its first qualifier to its last token.
TokenRange declaration_of(const Resource& resource, const Declarations& source) {
  const bool is_glsl_block = resource.layout && source.options().language == Language::glsl;
  TokenRange range{
      token_at(is_glsl_block ? resource.layout->root->type->name_range : resource.variable_range, source),
      token_at(resource.end, source) + 1};
  while (range.begin > 0 && !is_one_of(source.token(range.begin - 1).text, {";", "{", "}"})) --range.begin;
  return range;
}

/// The `2` of `binding = 2` or `vk::binding(2)`, or the `t2` of `register(t2)`. Null if it is not written there
/// as one word.
const Token* slot_token(const Resource& resource, const FixContext& context) {
  const Declarations& source = *context.source;
  const TokenRange declaration = declaration_of(resource, source);
  const Token* found = nullptr;
  for (TokenIndex at = declaration.begin; at + 3 < declaration.end && at < source.tokens.size(); ++at) {
    const Token& value = source.token(at + 2);
    const bool is_binding = source.token(at).is("binding") &&
                            resource.slot.slot_class >= SlotClass::descriptor && parse_decimal(value.text);
    const bool is_register =
        source.token(at).is("register") && value.is_name() && parse_decimal(value.text.substr(1));
    if (!is_binding && !is_register) continue;
    const bool is_plain = !value.from_macro && is_one_of(source.token(at + 3).text, {",", ")"});
    found = is_plain ? &value : nullptr;
    // On Vulkan the attribute wins over a register.
    if (is_binding) break;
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
Result<void> rename_uses(std::vector<TextEdit>& edits, const Resource& block, std::string_view array,
                         const std::string& renamed, const Declarations& source) {
  for (const Function& function : source.functions) {
    const Locals locals{source, function};
    for (TokenIndex at = function.body.begin; at < function.body.end; ++at) {
      const Token& name = source.token(at);
      if (!name.is(block.name) || source.token(at - 1).is(".") || locals.find(name.text, at) != nullptr)
        continue;
      TokenIndex dot = at + 1;
      while (source.token(dot).is("[")) dot = source.brackets.after(dot);
      if (!source.token(dot).is(".") || !source.token(dot + 1).is(array)) continue;
      if (name.from_macro) return fail("a macro uses '{}.{}'", block.name, array);
      if (!std::ranges::contains(edits, name.range, &TextEdit::range)) edits.push_back({name.range, renamed});
    }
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
  const TokenRange declaration = declaration_of(block, source);
  if (array.offset || last.specifiers == array.specifiers ||
      std::ranges::any_of(source.tokens_in(declaration), [&](const Token& token) {
        return token.from_macro && token.range.end <= type.name_range.end;
      }))
    return fail("'{}' is not a plain declaration", type.name);

  if (!std::ranges::contains(source.tokens_in(declaration), "binding", &Token::text))
    return fail("'{}' states no binding, so a new block would shift those that are given out", type.name);
  const Result<std::uint32_t> free_binding =
      FreeSlots::around(block, context).transform(&FreeSlots::binding_above_all);
  if (!free_binding) return std::unexpected(free_binding.error());
  const SourceFile& file = *type.end.file;
  const SourceOffset start = source.token(declaration.begin).range.begin;
  std::string head{SourceRange{&file, start, type.name_range.begin}.text()};
  for (TokenIndex at = declaration.begin; source.token(at).range.end < type.name_range.begin; ++at) {
    if (!source.token(at).is("binding")) continue;
    const SourceRange& number = source.token(at + 2).range;
    if (!is_one_of(source.token(at + 3).text, {",", ")"}))
      return fail("the binding of '{}' is an expression", type.name);
    head.replace(number.begin - start, number.end - number.begin, std::to_string(*free_binding));
  }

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
  return rename_uses(edits, block, array.name, renamed, source).transform([&] { return std::move(edits); });
}

}  // namespace

std::optional<Fix> move_to_free_slot(const FixContext& context, const Finding& finding) {
  const auto shader = std::ranges::find(context.shaders, finding.targets.front(), &ShaderFacts::target);
  const auto resource = std::ranges::find(shader->resources, finding.range, &Resource::name_range);
  if (resource == shader->resources.end() || resource->name_range != resource->variable_range)
    return std::nullopt;
  const Token* slot = slot_token(*resource, context);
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
