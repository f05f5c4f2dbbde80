#include "core/rules/rule.hpp"

namespace core::rules {

Rule checks_limited() {
  return {
      .name = "checks-limited",
      .severity = Severity::info,
      .what = "Marks a file that may be valid, but that the compilers in shadelens cannot check.",
      .why = "Its compile errors are not reported. Its layouts and bindings still are.",
      .instead = "Nothing needs to change. Rely on your build for this file's compile errors.",
      .check = [](const ShaderFacts&,
                  Findings& findings) { findings.add_problems(ProblemKind::checks_limited); },
  };
}

}  // namespace core::rules
