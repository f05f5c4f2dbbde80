#include "core/workspace/boundaries.hpp"

#include <algorithm>
#include <ranges>

#include "core/host/pairs.hpp"
#include "core/project/configuration.hpp"
#include "core/stages/read_inputs.hpp"

namespace core {

void add_boundaries(const Unit& unit, ShaderFacts& facts) {
  const BoundarySettings& settings = unit.boundaries;
  const HostSource source{.root = unit.configuration->root,
                          .compile_commands = settings.host.compile_commands,
                          .flags = settings.host.flags,
                          .libclang = settings.libclang};
  facts.host_search = {source, settings.host.finds.value_or(false), settings.host.convention};
  add_host_pairs(settings.host, source, *unit.declarations, facts);
  if (unit.declarations->doubt.empty()) {
    for (auto&& [entry, use] : std::views::zip(facts.entry_points, facts.uses)) {
      use.interface = unit.support().stage_interface(*unit.declarations, entry, facts.target);
      // No stage comes before a vertex shader, so its inputs are held against nothing.
      if (use.interface.inputs && entry.stage != Stage::vertex)
        mark_read_inputs(*use.interface.inputs, *unit.declarations, entry.name);
    }
  }
  if (std::ranges::any_of(facts.uses, [](const EntryUse& use) { return use.interface.inputs.has_value(); }) &&
      unit.support().has_unseen_stage(*unit.declarations, facts.entry_points)) {
    for (EntryUse& use : facts.uses) use.interface.has_unseen_stage = true;
  }
  facts.is_doubtful_target = unit.is_doubtful_target;
  if (!settings.pipelines) return;
  for (const Pipeline& pipeline : *settings.pipelines) {
    if (std::ranges::contains(pipeline.parts, unit.file->path(), &PipelinePart::path))
      facts.pipelines.push_back(pipeline);
  }
}

}  // namespace core
