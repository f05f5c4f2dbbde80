#include <fmt/format.h>
#include <algorithm>

#include "core/bindings/dxc_errors.hpp"
#include "core/bindings/slot_clashes.hpp"
#include "core/fixes/binding_fixes.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

std::string name_of_slot(const Slot& slot, std::uint32_t index) {
  if (slot.slot_class == SlotClass::descriptor)
    return fmt::format("set {}, binding {}", slot.space.value_or(0), index);
  if (slot.slot_class == SlotClass::binding) return fmt::format("binding {}", index);
  return registers_text(*slot.slot_class, slot.space.value_or(0), index, 1);
}

void report(const ShaderFacts& shader, const SlotClash& clash, Findings& findings) {
  const auto [earlier, later, slot] = clash;
  const Resource& resource = shader.resources[later];
  const std::vector<std::string> both{shader.resources[earlier].name, resource.name};
  std::vector<DxcError> refusals;
  const EntryUse* user = nullptr;
  bool is_proven = false;
  for (const EntryUse& use : shader.uses) {
    const bool uses_both = use.resources && use.may_use(earlier) && use.may_use(later);
    if (uses_both) refusals.push_back({DxcFault::overlap, use.name, both});
    if (!uses_both || is_proven) continue;
    user = &use;
    is_proven = (use.proves(earlier) && use.proves(later)) || was_refused_for(refusals.back(), shader.problems);
  }

  std::string message = fmt::format("'{}' and '{}' both have {}", resource.name, shader.resources[earlier].name,
                                    name_of_slot(resource.slot, slot));
  message += user == nullptr ? "; no entry point may use both"
                             : fmt::format(", and {} {} both", user->name, is_proven ? "uses" : "refers to");
  message += ". Move one to a free slot";
  // HLSL with vk:: is often built for one of its two guessed targets only.
  const bool is_certain = is_proven && (!shader.targets_are_guessed || findings.targets().size() == 1);
  const Severity severity = shader.target_traits().refuses_shared_slots ? Severity::error : Severity::warning;
  findings.add(resource.name_range, std::move(message), is_certain ? severity : Severity::info);
  for (DxcError& refusal : refusals) findings.explain(std::move(refusal));
}

/// GLSL 4.60, 4.4.3: no two uniforms may have one location, even if they are unused.
void check_uniform_locations(const ShaderFacts& shader, Findings& findings) {
  if (shader.uses.empty()) return;
  const std::vector<LooseUniform>& all = shader.uses.front().interface.uniforms;
  // glslang finds the same, but it counts a struct as one location.
  const auto has_error = [&shader](const SourceRange& name) {
    return std::ranges::any_of(shader.problems, [&name](const Problem& problem) {
      return problem.kind == ProblemKind::error && problem.range.file == name.file &&
             name.file->line_of(problem.range.begin) == name.file->line_of(name.begin);
    });
  };
  for (auto later = all.begin(); later != all.end(); ++later) {
    const auto earlier = std::ranges::find_if(all.begin(), later, [&later](const LooseUniform& each) {
      return each.location_shared_with(*later).has_value();
    });
    if (earlier == later || has_error(later->range)) continue;
    const LooseUniform& lower = earlier->location <= later->location ? *earlier : *later;
    const std::string span = lower.location_count > 1
                                 ? fmt::format(": '{}' takes {} to {}", lower.name, *lower.location,
                                               *lower.location + *lower.location_count - 1)
                                 : "";
    findings.add(later->range,
                 fmt::format("'{}' and '{}' both have location {}{}. Give one another location", later->name,
                             earlier->name, *earlier->location_shared_with(*later), span));
  }
}

void check_binding_overlap(const ShaderFacts& shader, Findings& findings) {
  check_uniform_locations(shader, findings);
  for (const SlotClash& clash : slot_clashes(shader)) report(shader, clash, findings);
}

}  // namespace

Rule binding_overlap() {
  return {
      .name = "binding-overlap",
      .severity = Severity::warning,
      .what =
          "Finds two resources that share a slot, when one entry point uses both. It is an error on D3D, and a "
          "note while the use is not proven or the target is a guess between two. On Vulkan, aliases of one "
          "descriptor type, and a texture with a sampler, may share. On OpenGL it also finds uniforms that "
          "share a location, of which a struct takes one for each member.",
      .why =
          "DXC rejects it for D3D. On Vulkan no compiler objects, and one of the two reads the wrong "
          "descriptor. An array takes one binding there, but a register for each element on D3D.",
      .instead =
          "Move one, as the quick fix does. If your build shifts registers for Vulkan, say so in "
          "`conventions.registerShifts`.",
      .check = check_binding_overlap,
      .fix = move_to_free_slot,
  };
}

}  // namespace core::rules
