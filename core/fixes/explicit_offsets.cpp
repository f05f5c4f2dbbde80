#include <fmt/format.h>
#include <algorithm>

#include "core/fixes/layout_fixes.hpp"
#include "core/fixes/member_text.hpp"
#include "core/languages/edit_spelling.hpp"
#include "core/sema/declarations.hpp"

namespace core {
namespace {

Result<std::vector<TextEdit>> offset_edits(const TypeLayout& layout, OffsetSyntax syntax) {
  std::vector<TextEdit> edits;
  const Field* previous = nullptr;
  for (const MemberLayout& member : layout.members) {
    const Field& field = *member.field;
    const Field* before = std::exchange(previous, &field);
    if (field.offset) continue;
    if (const Result<void> editable = check_editable(field); !editable)
      return std::unexpected(editable.error());
    if (field.bit_width) return fail("'{}' is a bit-field", field.name);
    if (syntax == OffsetSyntax::packoffset) {
      if (has_initializer(field)) return fail("'{}' has an initializer", field.name);
      if (*member.offset % 4 != 0)
        return fail("'{}' is at {}, and packoffset counts in 4 bytes", field.name, *member.offset);
      const std::string component =
          *member.offset % 16 == 0 ? "" : fmt::format(".{}", "xyzw"[*member.offset % 16 / 4]);
      edits.push_back({{field.end.file, field.end.begin, field.end.begin},
                       fmt::format(" : packoffset(c{}{})", *member.offset / 16, component)});
      continue;
    }
    const std::string qualifier = syntax == OffsetSyntax::glsl_offset
                                      ? fmt::format("layout(offset = {}) ", *member.offset)
                                      : fmt::format("[[vk::offset({})]] ", *member.offset);
    // A qualifier holds for every name in its declaration, so `float a, b;` becomes two.
    if (before != nullptr && before->specifiers == field.specifiers) {
      edits.push_back({before->end, fmt::format("; {}{}", qualifier, field.specifiers.text())});
    } else {
      edits.push_back({{field.specifiers.file, field.specifiers.begin, field.specifiers.begin}, qualifier});
    }
  }
  return edits;
}

}  // namespace

std::optional<Fix> write_offsets(const FixContext& context, const StructUse& use) {
  if (context.spelling() == nullptr) return std::nullopt;
  const TypeLayout& layout = *use.layout;
  const std::optional<OffsetSyntax> syntax =
      context.spelling()->offset_syntax(use, *context.source, context.first().target);
  const bool is_known =
      std::ranges::all_of(layout.members, [](const MemberLayout& member) { return member.offset.has_value(); });
  const bool is_done = std::ranges::all_of(
      layout.members, [](const MemberLayout& member) { return member.field->offset.has_value(); });
  if (!syntax || !is_known || is_done || std::ranges::any_of(layout.type->fields, &Field::is_base))
    return std::nullopt;

  const auto agrees = [&layout](const StructUse& other) {
    return other.layout->type->name_range != layout.type->name_range ||
           std::ranges::equal(other.layout->members, layout.members, {}, &MemberLayout::offset,
                              &MemberLayout::offset);
  };
  const std::string title =
      fmt::format("Write the offsets that '{}' has on {}", layout.type->name, name_of(context.first().target));
  if (!std::ranges::all_of(struct_uses(context.first()), agrees))
    return Fix{title, fail("two buffers hold it with different offsets")};
  return Fix{title, offset_edits(layout, *syntax), true, Change::offsets, {layout.type.get()}};
}

}  // namespace core
