#include <fmt/format.h>
#include <algorithm>

#include "core/layout/struct_uses.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_offset_overlap(const ShaderFacts& shader, Findings& findings) {
  for (const StructUse& use : struct_uses(shader)) {
    std::vector<const MemberLayout*> placed;
    for (const MemberLayout& member : use.layout->members) {
      if (member.offset && member.layout->size != 0 && member.first_bit.value_or(0) == 0)
        placed.push_back(&member);
    }
    std::ranges::stable_sort(placed, {}, [](const MemberLayout* member) { return *member->offset; });
    const auto end_of = [](const MemberLayout* member) {
      return *member->offset + member->layout->size.value_or(0);
    };
    const MemberLayout* furthest = nullptr;
    for (const MemberLayout* member : placed) {
      if (furthest != nullptr && *member->offset < end_of(furthest)) {
        findings.add(member->field->name_range,
                     fmt::format("'{}' starts at {}, inside '{}', which takes bytes {} to {} under {}. Give it "
                                 "an offset past them",
                                 member->field->name, *member->offset, furthest->field->name, *furthest->offset,
                                 end_of(furthest) - 1, use.buffer().packing));
      }
      if (furthest == nullptr || end_of(member) > end_of(furthest)) furthest = member;
    }
  }
}

}  // namespace

Rule offset_overlap() {
  return {
      .name = "offset-overlap",
      .severity = Severity::warning,
      .what = "Finds a member that an explicit offset puts inside another.",
      .why =
          "Some compilers reject it, and others emit code in which the two share bytes. An offset that suits "
          "D3D can overlap on Vulkan, where arrays and structs keep their padding.",
      .instead = "Move the member past the end that the message gives.",
      .check = check_offset_overlap,
  };
}

}  // namespace core::rules
