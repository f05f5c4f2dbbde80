#include <fmt/format.h>

#include "core/fixes/layout_fixes.hpp"
#include "core/layout/struct_uses.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_implicit_padding(const ShaderFacts& shader, Findings& findings) {
  for (const StructUse& use : struct_uses(shader)) {
    for (const MemberLayout& member : use.layout->members) {
      const Field& field = *member.field;
      const TypeLayout& layout = *member.layout;
      if (!field.name_range) continue;
      if (member.padding_after > 0) {
        findings.add(field.name_range,
                     fmt::format("{} bytes after '{}', from {} to {}, are padding under {}. Reorder the "
                                 "members, or make the padding explicit",
                                 *member.padding_after, field.name, *member.offset + *layout.size,
                                 *member.offset + *layout.size + *member.padding_after, use.buffer().packing));
      }
      const std::optional<Bytes> element =
          layout.element && layout.type->length != 1 ? layout.element->size : std::nullopt;
      if (element && layout.stride > element) {
        findings.add(
            field.name_range,
            fmt::format(
                "each element of '{}' has {} bytes and takes {} under {}. Use elements that fill their stride",
                field.name, *element, *layout.stride, use.buffer().packing));
      }
    }
  }
}

std::optional<Fix> fix_implicit_padding(const FixContext& context, const Finding& finding) {
  return struct_around(context.first(), finding.range).and_then([&context](const StructUse& use) {
    return make_padding_explicit(context, use);
  });
}

}  // namespace

Rule implicit_padding() {
  return {
      .name = "implicit-padding",
      .severity = Severity::warning,
      .is_on = false,
      .what = "Finds holes between members, and arrays whose stride is more than their elements need.",
      .why = "A hole wastes bandwidth, and is easy to leave out of the struct that the application fills.",
      .instead = "Reorder the members, or make the padding explicit. Code actions do both.",
      .check = check_implicit_padding,
      .fix = fix_implicit_padding,
  };
}

}  // namespace core::rules
