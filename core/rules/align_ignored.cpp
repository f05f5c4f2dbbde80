#include <fmt/format.h>

#include "core/layout/struct_uses.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_align_ignored(const ShaderFacts& shader, Findings& findings) {
  if (shader.target_traits().packings) return;
  for (const StructUse& use : struct_uses(shader)) {
    for (const MemberLayout& member : use.layout->members) {
      const std::optional<Bytes> align = member.field->ignored_align;
      // Where the member is aligned anyway, nothing is lost.
      if (!align || !member.offset || *member.offset % *align == 0) continue;
      findings.add(member.field->name_range,
                   fmt::format("'{}' is at {}, not {}: glslang ignores align = {} unless the block itself says "
                               "{}. Write that in its layout",
                               member.field->name, *member.offset, (*member.offset / *align + 1) * *align,
                               *align, name_of(use.buffer().options.packing)));
      break;
    }
  }
}

}  // namespace

Rule align_ignored() {
  return {
      .name = "align-ignored",
      .severity = Severity::warning,
      .what =
          "Finds a member that glslang leaves unaligned, because its block has `align` and no packing of its "
          "own.",
      .why = "glslang says nothing, and another compiler honours the qualifier.",
      .instead = "Write `std140` or `std430` in the block's layout. That moves the member.",
      .check = check_align_ignored,
  };
}

}  // namespace core::rules
