#include "core/workspace/doubts.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "core/base/text.hpp"
#include "core/layout/buffer_layout.hpp"

namespace core {
namespace {

std::string names_of_facts(FactKinds kinds) {
  static constexpr std::array<std::pair<FactKinds, std::string_view>, 7> all{{
      {fact::offsets, "offsets"},
      {fact::stated_slots, "stated slots"},
      {fact::automatic_slots, "automatic slots"},
      {fact::use, "use"},
      {fact::formats, "image formats"},
      {fact::locations, "automatic locations"},
      {fact::errors, "compile errors"},
  }};
  std::vector<std::string> found;
  for (const auto& [kind, name] : all) {
    if ((kinds & kind) != 0) found.emplace_back(name);
  }
  return join(found, ", ");
}

void withhold_offsets(const std::string& cause, ShaderFacts& facts) {
  for (Resource& resource : facts.resources) {
    if (resource.layout) resource.layout = without_offsets(*resource.layout, cause);
    if (resource.lowering)
      resource.lowering->as_written = without_offsets(resource.lowering->as_written, cause);
  }
}

void withhold_slots(FactKinds kinds, const std::string& cause, ShaderFacts& facts) {
  for (std::size_t index = 0; index < facts.resources.size(); ++index) {
    Slot& slot = facts.resources[index].slot;
    if (!slot.slot_class || (kinds & (slot.automatic ? fact::automatic_slots : fact::stated_slots)) == 0)
      continue;
    slot.space = slot.index = std::nullopt;
    slot.note = cause;
    for (EntryUse& use : facts.uses) {
      if (use.resources && std::ranges::contains(*use.resources, index)) use.ranges.reset();
    }
  }
}

FactKinds kind_of_use(const Resource& resource) {
  if (resource.used == true) return fact::used;
  return resource.referenced == true ? fact::dead : fact::unmentioned;
}

void withhold_use(FactKinds kinds, const std::string& cause, ShaderFacts& facts) {
  // What one entry point uses may be dead in another.
  bool is_changed = facts.uses.size() > 1;
  for (Resource& resource : facts.resources) {
    if (!resource.used || (kinds & kind_of_use(resource)) == 0) continue;
    resource.used.reset();
    is_changed = true;
  }
  if (!is_changed) return;
  for (EntryUse& use : facts.uses) {
    use.ranges.reset();
    if ((kinds & fact::used) != 0) {
      use.is_proven = use.is_static = false;
      use.evident.clear();
    }
  }
  if (facts.language_traits().assigns_registers_by_use && facts.target_traits().has_registers())
    withhold_slots(fact::automatic_slots, cause, facts);
}

void withhold_formats(const std::string& cause, ShaderFacts& facts) {
  for (Resource& resource : facts.resources) {
    if (!resource.image || resource.image->format.empty()) continue;
    resource.image->format.clear();
    resource.image->origin = cause;
  }
}

void withhold_locations(std::optional<std::vector<Varying>>& side) {
  const auto is_automatic = [](const Varying& varying) { return varying.location && !varying.states_location; };
  if (side && std::ranges::any_of(*side, is_automatic)) side.reset();
}

void withhold_errors(const std::string& cause, std::vector<Problem>& problems) {
  const auto first = std::ranges::find(problems, ProblemKind::error, &Problem::kind);
  if (first == problems.end()) return;
  first->kind = ProblemKind::checks_limited;
  first->message =
      fmt::format("compile errors are not checked: {}, which may allow this: {}. Check it with your build",
                  cause, first->message);
  std::erase_if(problems, [](const Problem& problem) { return problem.kind == ProblemKind::error; });
}

}  // namespace

void withhold_doubted_resources(std::span<const Doubt> doubts, ShaderFacts& facts) {
  for (const auto& [unknown, cause, flag, is_unknown_flag] : doubts) {
    if ((unknown & fact::offsets) != 0) withhold_offsets(cause, facts);
    if ((unknown & fact::use) != 0) withhold_use(unknown, cause, facts);
    if ((unknown & fact::slots) != 0) withhold_slots(unknown, cause, facts);
    if ((unknown & fact::formats) != 0) withhold_formats(cause, facts);
  }
}

void report_doubts(std::span<const Doubt> doubts, const SourceRange& start, ShaderFacts& facts) {
  for (const auto& [unknown, cause, flag, is_unknown_flag] : doubts) {
    if ((unknown & fact::errors) != 0) withhold_errors(cause, facts.problems);
    if ((unknown & fact::locations) != 0) {
      for (EntryUse& use : facts.uses) {
        withhold_locations(use.interface.inputs);
        withhold_locations(use.interface.outputs);
      }
    }
    facts.assumptions.push_back({"in doubt", names_of_facts(unknown), cause});
    if (!is_unknown_flag) continue;
    facts.problems.push_back(
        {ProblemKind::checks_limited, start,
         fmt::format(R"(offsets, slots and use are unknown: {}. If it changes none of them, add "{}" to )"
                     R"("harmlessFlags" in shadelens.json)",
                     cause, flag)});
  }
}

}  // namespace core
