#include "core/languages/hlsl/dxc_choice.hpp"

#include <fmt/format.h>

#include "core/project/programs.hpp"
#include "core/workspace/compiler_problems.hpp"

namespace core {

std::optional<DxcChoice> choose_dxc(Unit& unit, const Settings& settings) {
  const std::string& named = settings.programs.dxc;
  if (unit.language() != Language::hlsl || (named.empty() && settings.wants_dxc != true)) return std::nullopt;
  const Result<std::string> executable = find_program(named.empty() ? "dxc" : named);
  if (!executable) {
    unit.problems.push_back({ProblemKind::checks_limited, start_of(*unit.declarations),
                             fmt::format("DXC does not check this file: {}", executable.error().message)});
    return std::nullopt;
  }
  unit.assumptions.push_back({"compiler", *executable, settings.origin_of("dxc")});
  DxcChoice choice{.executable = *executable,
                   .root_signature_macro = settings.root_signature_macro,
                   .flags = settings.dxc_flags};
  for (const IncludeEdge& edge : unit.declarations->sources.includes) {
    // A file of the preamble has no directive.
    if (edge.range.begin < edge.range.end)
      choice.includes.push_back({edge.includer, edge.range.begin, std::string{edge.range.text()}, edge.path});
  }
  return choice;
}

}  // namespace core
