#include "core/languages/hlsl/dxc_choice.hpp"

#include <fmt/format.h>

#include "core/project/programs.hpp"

namespace core {

static Result<DxcChoice> find_dxc(const std::string& named, bool is_asked_for) {
  const auto as_program = [](Path path) { return DxcChoice{.executable = std::move(path)}; };
  if (!named.empty()) return find_program(named).transform(as_program);
  if (bundled_dxc().empty()) return find_program("dxc").transform(as_program);
  const DxcChoice bundled{.executable = bundled_dxc(), .is_bundled = true};
  // One that merely is on PATH may be the Windows SDK's, which is old and makes no SPIR-V.
  return is_asked_for ? find_program("dxc").transform(as_program).value_or(bundled) : bundled;
}

std::optional<DxcChoice> choose_dxc(const Declarations& source, const Settings& settings, CompilePlan& plan) {
  const std::string& named = settings.programs.dxc;
  if (named.empty() && settings.wants_dxc == false) return std::nullopt;
  const bool is_asked_for = !named.empty() || settings.wants_dxc;
  Result<DxcChoice> found = find_dxc(named, is_asked_for);
  if (!found) {
    if (!is_asked_for) return std::nullopt;
    plan.problems.push_back({ProblemKind::checks_limited, start_of(source),
                             fmt::format("DXC does not check this file: {}", found.error().message)});
    return std::nullopt;
  }
  DxcChoice choice = std::move(*found);
  choice.root_signature_macro = settings.root_signature_macro;
  choice.flags = settings.dxc_flags;
  const std::string origin = is_asked_for ? settings.origin_of("dxc") : "found on PATH";
  plan.assumptions.push_back(
      {"compiler", choice.executable.text(), choice.is_bundled ? "it comes with shadelens" : origin});
  for (const IncludeEdge& edge : source.sources.includes) {
    // A file of the preamble has no directive.
    if (edge.range.begin < edge.range.end)
      choice.includes.push_back({edge.includer, edge.range.begin, std::string{edge.range.text()}, edge.path});
  }
  return choice;
}

}  // namespace core
