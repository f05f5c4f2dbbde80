#include <fmt/format.h>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_descriptor_array_shrunk(const ShaderFacts& shader, Findings& findings) {
  for (const Resource& resource : shader.resources) {
    if (!resource.is_declared_unsized || resource.slot.count.value_or(0) == 0 || resource.used == false)
      continue;
    findings.add(resource.name_range, fmt::format("'{}' is declared without a length, but only constants index "
                                                  "it, so glslang gives it {}. Write its length",
                                                  resource.name, *resource.slot.count));
  }
}

}  // namespace

Rule descriptor_array_shrunk() {
  return {
      .name = "descriptor-array-shrunk",
      .severity = Severity::info,
      .what = "Finds an unsized array of descriptors that compiles to a fixed length.",
      .why =
          "A layout that is made by reflection gets the highest constant index plus one, and not a variable "
          "count.",
      .instead = "Give it its length, or index it with a variable somewhere.",
      .check = check_descriptor_array_shrunk,
  };
}

}  // namespace core::rules
