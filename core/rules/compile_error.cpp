#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_compile_error(const ShaderFacts& shader, Findings& findings) {
  for (const Problem& problem : shader.problems) {
    if (problem.kind == ProblemKind::error && !is_due_to_guessed_target(problem, shader))
      findings.add_problem(problem);
  }
}

}  // namespace

Rule compile_error() {
  return {
      .name = "compile-error",
      .severity = Severity::error,
      .what =
          "Passes on the errors of glslang for GLSL, of Slang for Slang, and for HLSL those of DXC or "
          "else of our own checker.",
      .why = "The shader will not build. Our checker gives only errors that DXC would give too.",
      .instead = "Fix the code, or give shadelens the defines and include paths that your build uses.",
      .check = check_compile_error,
  };
}

}  // namespace core::rules
