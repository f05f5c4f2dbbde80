#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_invalid_setting(const ShaderFacts& shader, Findings& findings) {
  for (const Problem& problem : shader.problems) {
    if (problem.kind == ProblemKind::invalid_setting) findings.add(problem.range, problem.message);
    if (problem.kind == ProblemKind::doubtful_setting)
      findings.add(problem.range, problem.message, Severity::warning);
  }
}

}  // namespace

Rule invalid_setting() {
  return {
      .name = "invalid-setting",
      .severity = Severity::error,
      .what =
          "Finds bad keys and values in shadelens.json and its compile commands. A path that does not exist is "
          "a warning.",
      .why =
          "The setting is left out, so shaders are not read as your build reads them. While the file is not "
          "JSON at all, they are not compiled.",
      .instead = "Correct it as the message suggests. docs/settings.md lists the keys.",
      .check = check_invalid_setting,
  };
}

}  // namespace core::rules
