#include <fmt/format.h>
#include <algorithm>

#include "core/fixes/layout_fixes.hpp"
#include "core/fixes/member_text.hpp"
#include "core/languages/glsl/version.hpp"
#include "core/sema/declarations.hpp"

namespace core {
namespace {

/// How offsets can be written for this struct on this target, if at all.
std::optional<OffsetSyntax> syntax_for(const StructUse& use, const FixContext& context) {
  const ShaderFacts& shader = context.first();
  const bool is_block = use.is_root() && use.layout->type->name_range &&
                        (shader.language == Language::glsl || use.resource->members_are_global);
  if (shader.language == Language::glsl) {
    // GLSL 4.40 brought the qualifier; Vulkan has it in every version.
    const bool has_qualifier =
        shader.target == Target::vulkan ||
        (shader.target == Target::opengl && glsl_version_of(context.source->main_tokens()).number >= 440);
    return is_block && has_qualifier ? std::optional{OffsetSyntax::glsl_offset} : std::nullopt;
  }
  const auto has_packoffset = [](const Field& field) {
    return field.offset && field.offset->syntax == OffsetSyntax::packoffset;
  };
  // DXC takes `vk::offset` only in a struct, and honours packoffset in SPIR-V too.
  const bool needs_packoffset =
      shader.target == Target::d3d12 || (shader.target == Target::vulkan && shader.language == Language::hlsl);
  if (is_block && (needs_packoffset || std::ranges::any_of(use.layout->type->fields, has_packoffset)))
    return OffsetSyntax::packoffset;
  return shader.target == Target::vulkan && use.layout->type->name_range
             ? std::optional{OffsetSyntax::vk_offset}
             : std::nullopt;
}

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
  const TypeLayout& layout = *use.layout;
  const std::optional<OffsetSyntax> syntax = syntax_for(use, context);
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
