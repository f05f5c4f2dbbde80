#include "core/rules/rule.hpp"

namespace core::rules {

Rule spirv_invalid() {
  return {
      .name = "spirv-invalid",
      .severity = Severity::error,
      .what =
          "Passes on what SPIRV-Tools' assembler and validator say of a .spv or .spvasm file. Any of Vulkan's "
          "block layouts is allowed.",
      .why = "A driver may do anything with an invalid module.",
      .instead = "Build it again, or correct the instruction that the message quotes.",
      .check = [](const ShaderFacts&,
                  Findings& findings) { findings.add_problems(ProblemKind::spirv_invalid); },
  };
}

}  // namespace core::rules
