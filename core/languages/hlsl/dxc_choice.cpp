#include "core/languages/hlsl/dxc_choice.hpp"

#include <fmt/format.h>

#include "core/project/programs.hpp"

namespace core {

std::optional<DxcChoice> choose_dxc(const Declarations& source, const Settings& settings, CompilePlan& plan) {
  const std::string& named = settings.programs.dxc;
  if (named.empty() && settings.wants_dxc == false) return std::nullopt;
  const bool is_asked_for = !named.empty() || settings.wants_dxc;
  const Result<Path> executable = find_program(named.empty() ? "dxc" : named);
  if (!executable) {
    if (!is_asked_for) return std::nullopt;
    plan.problems.push_back({ProblemKind::checks_limited, start_of(source),
                             fmt::format("DXC does not check this file: {}", executable.error().message)});
    return std::nullopt;
  }
  plan.assumptions.push_back(
      {"compiler", executable->text(), is_asked_for ? settings.origin_of("dxc") : "found on PATH"});
  DxcChoice choice{.executable = *executable,
                   .root_signature_macro = settings.root_signature_macro,
                   .flags = settings.dxc_flags};
  for (const IncludeEdge& edge : source.sources.includes) {
    // A file of the preamble has no directive.
    if (edge.range.begin < edge.range.end)
      choice.includes.push_back({edge.includer, edge.range.begin, std::string{edge.range.text()}, edge.path});
  }
  return choice;
}

}  // namespace core
