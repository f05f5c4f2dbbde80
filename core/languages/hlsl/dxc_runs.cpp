#include "core/languages/hlsl/dxc_runs.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/languages/hlsl/macros.hpp"

namespace core {
namespace {

/// The ray tracing stages share one profile, the library's.
std::optional<Stage> profile_of(const EntryPoint& entry) {
  return entry.stage.transform([](Stage stage) { return std::min(stage, Stage::ray_generation); });
}

}  // namespace

std::vector<StageRun> dxc_runs(const Declarations& first, const std::vector<EntryPoint>& stated,
                               const EntryPointsOf& entry_points_of) {
  const ReadOptions& options = first.options();
  if (!first.sources.depends_on_stage || options.conventions.is_library == true) return {};
  const std::vector<EntryPoint> seen = entry_points_of(std::nullopt);
  const auto is_of_file = [&options](const EntryPoint& entry) { return entry.stage == options.stage; };
  if (options.stage && !seen.empty() && seen.size() >= stated.size() && std::ranges::all_of(seen, is_of_file))
    return {};

  std::vector<StageRun> runs;
  for (unsigned number = 0; number <= std::to_underlying(Stage::ray_generation); ++number) {
    const auto profile = static_cast<Stage>(number);
    std::vector<EntryPoint> entries = entry_points_of(profile);
    std::erase_if(entries, [profile](const EntryPoint& entry) { return profile_of(entry) != profile; });
    if (entries.empty()) continue;
    std::string origin = fmt::format("that of '{}', for {}", entries.front().name, dxc_stage_macro);
    runs.push_back({profile, std::move(entries), std::move(origin)});
  }
  if (runs.empty()) return {};

  // What is left has no stage, or is not defined for any, which its reading then reports.
  StageRun rest;
  for (const EntryPoint& entry : stated.empty() ? seen : stated) {
    const auto has_it = [&entry](const StageRun& run) {
      return std::ranges::contains(run.entry_points, entry.name, &EntryPoint::name);
    };
    if (std::ranges::none_of(runs, has_it)) rest.entry_points.push_back(entry);
  }
  if (!rest.entry_points.empty()) runs.push_back(std::move(rest));
  return runs;
}

}  // namespace core
