#include "core/rules/rule.hpp"

namespace core::rules {

Rule compile_error() {
  return {
      .name = "compile-error",
      .severity = Severity::error,
      .what =
          "Passes on the errors of glslang for GLSL, of your DXC for HLSL, and of Slang for Slang and for HLSL "
          "without a DXC.",
      .why =
          "The shader will not build. Of Slang's errors in HLSL, only those that DXC would give too are shown.",
      .instead = "Fix the code, or give shadelens the defines and include paths that your build uses.",
      .check = [](const ShaderFacts&, Findings& findings) { findings.add_problems(ProblemKind::error); },
  };
}

}  // namespace core::rules
