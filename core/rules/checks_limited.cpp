#include <fmt/format.h>
#include <algorithm>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_checks_limited(const ShaderFacts& shader, Findings& findings) {
  findings.add_problems(ProblemKind::checks_limited);
  const auto for_vulkan = std::ranges::find_if(
      shader.problems, [&shader](const Problem& problem) { return is_due_to_guessed_target(problem, shader); });
  if (for_vulkan != shader.problems.end()) {
    findings.add(
        for_vulkan->range,
        fmt::format(
            R"(compile errors are checked for Vulkan alone, since on D3D DXC says: {}. Set "targets" in shadelens.json)",
            for_vulkan->message));
    findings.set_cause(for_vulkan->cause);
  }
  for (const HostPair& pair : shader.host_pairs) {
    if (pair.why_unchecked.empty() || pair.is_noted_elsewhere) continue;
    const std::string_view language = host_language_title(pair.source.path);
    // Nobody asked for a found pair to be checked. Only what is said once for a whole run is worth a note.
    const bool is_aside = pair.is_found() && !pair.lacks_libclang;
    findings.add(
        pair.range,
        fmt::format("{} is not checked against {}: {}", pair.name.empty() ? "this" : "'" + pair.name + "'",
                    pair.type.empty() ? std::string{language} : fmt::format("the {} {}", language, pair.type),
                    pair.why_unchecked),
        is_aside ? Severity::hint : Severity::info);
    if (pair.is_found()) findings.set_cause(Cause::found_twin);
    if (!pair.layout) findings.set_cause(Cause::struct_in_no_buffer);
  }
}

}  // namespace

Rule checks_limited() {
  return {
      .name = "checks-limited",
      .severity = Severity::info,
      .what =
          "Marks a file that may be valid, but that the compilers in shadelens cannot check, and a twin or "
          "a named pipeline that could not be compared.",
      .why = "Silence would be taken for a pass. The file's layouts and bindings are still reported.",
      .instead = "Give what the message asks for, or rely on your build. For HLSL, put a dxc on PATH.",
      .check = check_checks_limited,
  };
}

}  // namespace core::rules
