#include <fmt/format.h>
#include <algorithm>

#include "core/layout/struct_uses.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

/// The array that makes the size of `layout` depend on a specialization constant, or null.
const MemberLayout* specialized_in(const MemberLayout& member) {
  for (const Type* type = member.field->type.get(); type->kind == TypeKind::array; type = type->element.get()) {
    if (type->is_specialized) return &member;
  }
  const std::vector<MemberLayout>& inner = member.layout->innermost().members;
  return inner.empty() ? nullptr : specialized_in(inner.back());
}

void check_spec_constant_array(const ShaderFacts& shader, Findings& findings) {
  for (const StructUse& use : struct_uses(shader)) {
    for (const MemberLayout& member : use.layout->members) {
      const MemberLayout* array = specialized_in(member);
      if (array == nullptr) continue;
      const Type& type = *member.field->type;
      const bool is_repeated = type.kind == TypeKind::array && (array != &member || !type.is_specialized);
      const MemberLayout* next = &member == &use.layout->members.back() ? nullptr : &member + 1;
      if (next == nullptr && !is_repeated) continue;

      const std::optional<Bytes> fixed = is_repeated ? member.layout->stride : next->offset;
      const std::string what = is_repeated ? fmt::format("the stride of '{}'", member.field->name)
                                           : fmt::format("'{}'", next->field->name);
      const std::optional<std::uint64_t> length = array->field->type->length;
      findings.add(
          array->field->name_range,
          fmt::format(
              "the length of '{}' is a specialization constant, but {} stays {}, so more than {} will overlap. "
              "Make the array the last member, or give it its largest length",
              array->field->name, what, fixed ? fmt::format("at {}", *fixed) : "where it was compiled",
              length ? fmt::format("{} elements", *length) : "the one element that glslang leaves room for"));
    }
  }
}

}  // namespace

Rule spec_constant_array() {
  return {
      .name = "spec-constant-array",
      .severity = Severity::warning,
      .what =
          "Finds an array in a buffer whose length is a specialization constant, and that something follows.",
      .why =
          "Offsets are fixed when the shader is compiled. A larger value runs the array over what follows it.",
      .instead = "Make the array the last member, or give it its largest length.",
      .check = check_spec_constant_array,
  };
}

}  // namespace core::rules
