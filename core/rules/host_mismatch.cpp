#include "core/rules/rule.hpp"

namespace core::rules {

Rule host_mismatch() {
  return {
      .name = "host-mismatch",
      .severity = Severity::error,
      .what =
          "Finds the first member of a struct or a block that its C++ twin has in another place, or with "
          "another scalar type or stride. Only pairs that a comment or `host` in the settings makes are "
          "checked.",
      .why =
          "The shader reads other bytes than the application wrote, and no compiler or validation layer can "
          "tell.",
      .instead = "Give both the same order and padding. `shadelens export` writes a struct that fits.",
      .check =
          [](const ShaderFacts&, Findings& findings) {
            findings.add_mismatches(MismatchKind::host, "Give both the same members and padding");
          },
  };
}

}  // namespace core::rules
