#include <fmt/format.h>
#include <algorithm>

#include "core/fixes/layout_fixes.hpp"
#include "core/layout/layout_engine.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_packoffset_mixed(const ShaderFacts& shader, Findings& findings) {
  for (const Resource& resource : shader.resources) {
    if (!resource.layout || std::ranges::none_of(resource.layout->root->type->fields, &Field::has_packoffset))
      continue;
    Type block = *resource.layout->root->type;
    // They are in doubt for this very reason.
    if (shader.language_traits().doubts_mixed_packoffset)
      std::ranges::for_each(block.fields, [](Field& field) { field.doubt.clear(); });
    const TypeRef type = make_type(std::move(block));
    const LayoutRef d3d =
        lay_out(type, {.packing = Packing::hlsl_cbuffer, .majorness = shader.majorness, .is_block = true});
    const LayoutRef spirv = lay_out(type, {.packing = Packing::std140_relaxed,
                                           .majorness = shader.majorness,
                                           .is_block = true,
                                           .by_dxc_for_spirv = true});

    std::optional<std::size_t> chosen;
    for (std::size_t at = d3d->members.size(); at-- > 0;) {
      const auto differs = [&](std::size_t index) {
        return d3d->members[index].offset != spirv->members[index].offset;
      };
      if (!d3d->members[at].field->has_packoffset() && (!chosen || differs(at) || !differs(*chosen)))
        chosen = at;
    }
    if (!chosen) continue;
    const MemberLayout& member = d3d->members[*chosen];
    const std::optional<Bytes> in_spirv = spirv->members[*chosen].offset;
    std::string message =
        fmt::format("'{}' has no packoffset, though other members of '{}' do", member.field->name, type->name);
    if (member.offset && in_spirv)
      message += fmt::format(": DXC puts it at {} for D3D and at {} in SPIR-V", *member.offset, *in_spirv);
    findings.add(member.field->name_range, message + ". Give every member one, or none");
  }
}

std::optional<Fix> fix_packoffset_mixed(const FixContext& context, const Finding& finding) {
  return struct_around(context.first(), finding.range).and_then([&context](const StructUse& use) {
    return write_offsets(context, use);
  });
}

}  // namespace

Rule packoffset_mixed() {
  return {
      .name = "packoffset-mixed",
      .severity = Severity::warning,
      .what = "Finds a cbuffer in which some members have a packoffset and some do not.",
      .why =
          "D3D puts the others after the highest explicit one. SPIR-V keeps their order, and Slang's lets them "
          "overlap.",
      .instead = "Give every member a packoffset, as the quick fix does, or none.",
      .check = check_packoffset_mixed,
      .fix = fix_packoffset_mixed,
  };
}

}  // namespace core::rules
