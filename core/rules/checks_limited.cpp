#include <fmt/format.h>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_checks_limited(const ShaderFacts& shader, Findings& findings) {
  findings.add_problems(ProblemKind::checks_limited);
  for (const HostPair& pair : shader.host_pairs) {
    if (pair.why_unchecked.empty() || pair.is_noted_elsewhere) continue;
    findings.add(
        pair.range,
        fmt::format("{} is not checked against {}: {}", pair.name.empty() ? "this" : "'" + pair.name + "'",
                    pair.type.empty() ? "C++" : "the C++ " + pair.type, pair.why_unchecked));
  }
}

}  // namespace

Rule checks_limited() {
  return {
      .name = "checks-limited",
      .severity = Severity::info,
      .what =
          "Marks a file that may be valid, but that the compilers in shadelens cannot check, and a C++ twin or "
          "a named pipeline that could not be compared.",
      .why = "Silence would be taken for a pass. The file's layouts and bindings are still reported.",
      .instead = "Give what the message asks for, or rely on your build. For HLSL, name your own DXC.",
      .check = check_checks_limited,
  };
}

}  // namespace core::rules
