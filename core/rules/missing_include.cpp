#include "core/rules/rule.hpp"

namespace core::rules {

Rule missing_include() {
  return {
      .name = "missing-include",
      .severity = Severity::error,
      .what = "Finds an #include or an import whose file cannot be found or read, or could be any of several.",
      .why = "Without the file, compile errors are not checked, and whatever it could change is unknown.",
      .instead = "Correct the name, or add the file's folder to `includePaths` or `virtualRoots`.",
      .check = [](const ShaderFacts&,
                  Findings& findings) { findings.add_problems(ProblemKind::missing_include); },
  };
}

}  // namespace core::rules
