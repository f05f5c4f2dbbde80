#include "core/rules/rule.hpp"

namespace core::rules {

Rule compiler_failed() {
  return {
      .name = "compiler-failed",
      .severity = Severity::error,
      .what =
          "Reports that a compiler crashed or ran out of time or memory, or that the file passed one of the "
          "limits.",
      .why = "The file was not fully checked, so silence about it would mean nothing.",
      .instead = "Simplify what the message points at. The limits are in docs/limits.md.",
      .check = [](const ShaderFacts&,
                  Findings& findings) { findings.add_problems(ProblemKind::compiler_failed); },
  };
}

}  // namespace core::rules
