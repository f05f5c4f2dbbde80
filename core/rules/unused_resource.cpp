#include <fmt/format.h>
#include <algorithm>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_unused_resource(const ShaderFacts& shader, Findings& findings) {
  // The resources of a header, or of one stage's reading, are there for other shaders too, and code with an
  // error is not finished.
  if (shader.is_include_only || shader.has_other_stages ||
      !std::ranges::all_of(shader.problems, is_only_advice, &Problem::kind))
    return;
  const bool has_declarations = info_of(shader.language).toolchain.has_reader;
  for (const Resource& resource : shader.resources) {
    const bool is_own =
        resource.variable_range.file == shader.file.get() && resource.name_range == resource.variable_range;
    const bool is_unused = std::ranges::all_of(shader.resources, [&](const Resource& part) {
      return part.variable_range != resource.variable_range || part.used == false;
    });
    const bool counts = has_declarations ? is_own && is_unused : resource.used == false;
    if (!counts || resource.is_repeat || resource.slot.is_in_heap || resource.is_counter_of_buffer()) continue;
    findings.add(
        resource.name_range,
        resource.referenced == true
            ? fmt::format("'{}' is used only in code that the compiler drops. Remove it, or check that code",
                          resource.name)
            : fmt::format("no entry point uses '{}'. Remove it, unless another stage shares it",
                          resource.name));
  }
}

}  // namespace

Rule unused_resource() {
  return {
      .name = "unused-resource",
      .severity = Severity::hint,
      .what =
          "Finds a resource that the shader's own file declares and that no entry point uses, in any variant "
          "that is checked. Editors fade it.",
      .why = "It takes a slot in the layout for nothing, or some code was meant to use it.",
      .instead = "Remove it, unless the pipeline's other stages share its declaration.",
      .check = check_unused_resource,
      .needs_every_variant = true,
  };
}

}  // namespace core::rules
