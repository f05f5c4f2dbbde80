#include "core/rules/rule.hpp"

namespace core::rules {

Rule stage_mismatch() {
  return {
      .name = "stage-mismatch",
      .severity = Severity::warning,
      .what =
          "Finds an input that the stage before does not write, or writes with another type, with fewer "
          "components or in another place. On D3D the order of a signature decides its registers. In GLSL ES, "
          "in GLSL before 4.30 and on WebGPU, interpolation must agree too.",
      .why = "The pipeline fails to link, or the stage reads another value than the one that was meant.",
      .instead =
          "Share one declaration between the stages. If the two are no pipeline, name the real ones in "
          "`pipelines`.",
      .check =
          [](const ShaderFacts&, Findings& findings) {
            findings.add_mismatches(MismatchKind::stage, "Declare it alike in both stages");
          },
  };
}

}  // namespace core::rules
