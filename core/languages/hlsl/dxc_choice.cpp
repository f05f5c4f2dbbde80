#include "core/languages/hlsl/dxc_choice.hpp"

#include <fmt/format.h>

#include "core/project/programs.hpp"

namespace core {

std::optional<DxcChoice> choose_dxc(const Declarations& source, const Settings& settings, CompilePlan& plan) {
  const std::string& named = settings.programs.dxc;
  if (named.empty() && settings.wants_dxc == false) return std::nullopt;
  const bool is_asked_for = !named.empty() || settings.wants_dxc;
  // One that merely is on PATH may be the Windows SDK's, which is old and makes no SPIR-V.
  const bool has_bundled = named.empty() && !bundled_dxc().empty();
  Result<Path> executable =
      has_bundled && !is_asked_for ? bundled_dxc() : find_program(named.empty() ? "dxc" : named);
  if (!executable && has_bundled) executable = bundled_dxc();
  if (!executable) {
    if (!is_asked_for) return std::nullopt;
    plan.problems.push_back({ProblemKind::checks_limited, start_of(source),
                             fmt::format("DXC does not check this file: {}", executable.error().message)});
    return std::nullopt;
  }
  DxcChoice choice{.executable = *executable,
                   .is_bundled = has_bundled && *executable == bundled_dxc(),
                   .root_signature_macro = settings.root_signature_macro,
                   .flags = settings.dxc_flags};
  const std::string origin = is_asked_for ? settings.origin_of("dxc") : "found on PATH";
  plan.assumptions.push_back(
      {"compiler", executable->text(), choice.is_bundled ? "it comes with shadelens" : origin});
  for (const IncludeEdge& edge : source.sources.includes) {
    // A file of the preamble has no directive.
    if (edge.range.begin < edge.range.end)
      choice.includes.push_back({edge.includer, edge.range.begin, std::string{edge.range.text()}, edge.path});
  }
  return choice;
}

}  // namespace core
