#include "core/rules/rule.hpp"

namespace core::rules {

Rule initializer_ignored() {
  return {
      .name = "initializer-ignored",
      .severity = Severity::warning,
      .what =
          "Finds an HLSL global that has an initializer and is not `static`. Specialization constants, and "
          "files with an effect's `technique`, are left alone.",
      .why = "Even with `const` it is a uniform in `$Globals`, and holds whatever the host program puts there.",
      .instead =
          "Write `static const` for a constant. For a uniform, remove the initializer and set it from the "
          "host.",
      .check = [](const ShaderFacts&,
                  Findings& findings) { findings.add_problems(ProblemKind::initializer_ignored); },
  };
}

}  // namespace core::rules
