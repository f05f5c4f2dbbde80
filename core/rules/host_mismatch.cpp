#include <fmt/format.h>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_host_mismatch(const ShaderFacts& shader, Findings& findings) {
  for (const Mismatch& mismatch : shader.mismatches) {
    if (mismatch.kind != MismatchKind::host) continue;
    const std::string message = mismatch.message + ". Give both the same members and padding";
    if (mismatch.evidence.empty()) {
      findings.add(mismatch.range, message);
    } else {
      findings.add(mismatch.range,
                   fmt::format("{}. They were paired because {}; if they are no pair, write '// shadelens: "
                               "host none' above the shader's struct",
                               message, mismatch.evidence),
                   Severity::warning);
    }
    findings.relate(mismatch.other);
  }
}

}  // namespace

Rule host_mismatch() {
  return {
      .name = "host-mismatch",
      .severity = Severity::error,
      .what =
          "Finds the first member of a struct or a block that its twin in C++, Rust or C# has in another "
          "place, "
          "or with another scalar type or stride. It is an error for a pair that a comment or `host` in the "
          "settings states, and a warning for one that shadelens found.",
      .why =
          "The shader reads other bytes than the application wrote, and no compiler or validation layer can "
          "tell.",
      .instead = "Give both the same order and padding. `shadelens export` writes a struct that fits.",
      .check = check_host_mismatch,
  };
}

}  // namespace core::rules
