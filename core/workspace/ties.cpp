#include "core/workspace/ties.hpp"

#include <algorithm>

#include "core/host/pairs.hpp"
#include "core/project/configuration.hpp"
#include "core/project/entry_points.hpp"
#include "core/stages/stage_interface.hpp"

namespace core {

void add_ties(const Unit& unit, ShaderFacts& facts) {
  const Ties& ties = unit.ties;
  const HostSource source{.root = unit.configuration->root,
                          .compile_commands = ties.host.compile_commands,
                          .flags = ties.host.flags,
                          .libclang = ties.libclang};
  add_host_pairs(ties.host, source, *unit.declarations, facts);
  add_stage_interfaces(*unit.declarations, facts);
  if (std::ranges::any_of(facts.uses, [](const EntryUse& use) { return use.interface.inputs.has_value(); }) &&
      has_unseen_stage(*unit.declarations, facts.entry_points)) {
    for (EntryUse& use : facts.uses) use.interface.has_unseen_stage = true;
  }
  facts.is_doubtful_target = unit.is_doubtful_target;
  if (!ties.pipelines) return;
  for (const Pipeline& pipeline : *ties.pipelines) {
    if (std::ranges::contains(pipeline.parts, unit.file->path(), &PipelinePart::path))
      facts.pipelines.push_back(pipeline);
  }
}

}  // namespace core
