#include "core/rules/rule.hpp"

namespace core::rules {

Rule compile_warning() {
  return {
      .name = "compile-warning",
      .severity = Severity::warning,
      .what = "Passes on the warnings of glslang for GLSL, of Slang for Slang, and of DXC for HLSL.",
      .why = "They often point at a mistake.",
      .instead = "Fix the code as the message says.",
      .check = [](const ShaderFacts&, Findings& findings) { findings.add_problems(ProblemKind::warning); },
  };
}

}  // namespace core::rules
