#include "core/fixes/free_slots.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "core/bindings/root_signatures.hpp"
#include "core/fixes/other_builds.hpp"

namespace core {
namespace {

bool are_in_one_space(const Slot& one, const Slot& other) {
  return one.slot_class == other.slot_class && one.space.value_or(0) == other.space.value_or(0);
}

/// 0 when it has no known end.
std::uint64_t width_of(const Slot& slot) {
  return slot.slot_class == SlotClass::descriptor ? 1 : slot.count.value_or(0);
}

bool collides(const Slot& moved, const Slot& other) {
  if (!other.index || other.automatic || !are_in_one_space(moved, other)) return false;
  return (width_of(moved) == 0 || *other.index < *moved.index + width_of(moved)) &&
         (width_of(other) == 0 || *moved.index < *other.index + width_of(other));
}

/// The slots that a compiler may hand out in the space of `slot`, when `resource` is there. `resource` is null
/// for one that the shader does not have.
std::vector<std::uint32_t> automatic_slots(const ShaderFacts& shader, const Resource* resource,
                                           const Slot& slot) {
  constexpr std::uint32_t max_slots = 4096;
  std::uint64_t wanted = 0;
  for (const Resource& each : shader.resources) {
    if (!each.slot.automatic || !are_in_one_space(each.slot, slot)) continue;
    // An array passes over the gaps that are too small for it.
    wanted += width_of(each.slot) == 1
                  ? 1
                  : std::max<std::uint64_t>(width_of(each.slot), 1) * shader.resources.size();
  }
  std::vector<std::uint32_t> free;
  for (Slot probe{slot.slot_class, slot.space, 0, 1}; free.size() < wanted && probe.index < max_slots;
       ++*probe.index) {
    const auto takes_it = [&](const Resource& each) {
      return collides(probe, &each == resource ? slot : each.slot);
    };
    if (std::ranges::none_of(shader.resources, takes_it)) free.push_back(*probe.index);
  }
  return free;
}

bool is_free_in(const ShaderFacts& shader, const Resource* resource, const Slot& moved) {
  return std::ranges::none_of(shader.resources, [&](const Resource& other) {
    return &other != resource && !other.is_repeat && collides(moved, other.slot);
  });
}

bool can_move(const ShaderFacts& shader, const Resource& resource, const Slot& moved) {
  const auto is_covered = [&](const RootBinding& binding) {
    const RootParameter* parameter =
        binding.use->root_signature->parameter_of(moved, shader.stage_of(*binding.use));
    return parameter != nullptr && can_bind(*parameter, resource) &&
           (parameter->kind != RootKind::constants || !resource.layout ||
            resource.layout->size <= parameter->bytes());
  };
  return std::ranges::all_of(root_bindings(shader, resource), is_covered) &&
         is_free_in(shader, &resource, moved) &&
         automatic_slots(shader, &resource, resource.slot) == automatic_slots(shader, &resource, moved);
}

bool is_free_in_other_stage(const ShaderFacts& stage, const Slot& moved) {
  return is_free_in(stage, nullptr, moved) &&
         std::ranges::none_of(automatic_slots(stage, nullptr, moved), [&moved](std::uint32_t index) {
           return collides(moved, {moved.slot_class, moved.space, index, 1});
         });
}

Result<void> check_slots_are_known(const ShaderFacts& shader, std::optional<SlotClass> slot_class) {
  for (const Resource& each : shader.resources) {
    const Slot& slot = each.slot;
    if (slot_class && slot.slot_class == slot_class && !slot.index && !slot.automatic && !slot.is_in_heap &&
        takes_descriptor(each.kind))
      return fail("the slot of '{}' in {} is not known", each.name, shader.file->path().name());
  }
  return {};
}

}  // namespace

Result<FreeSlots> FreeSlots::around(const Resource& resource, const FixContext& context) {
  FixProject& project = *context.project;
  const PathSet names = project.includes().hard_links_of(resource.name_range.file->path());
  const auto is_it = [&](const Resource& each) {
    return each.name_range && each.name_range.begin == resource.name_range.begin &&
           each.name == resource.name && !each.is_repeat && names.contains(each.name_range.file->path());
  };
  FreeSlots slots;
  PathSet stages;
  const auto add = [&](const ShaderFacts& shader, bool is_other_stage) {
    const auto found = std::ranges::find_if(shader.resources, is_it);
    const auto is_its_file = [&names](const FileRef& file) { return names.contains(file->path()); };
    if (found != shader.resources.end()) {
      slots.declarers_.emplace_back(shader, found - shader.resources.begin());
      if (is_other_stage) return;
      const OtherStages others = project.other_stages_of(shader);
      stages.insert_range(others.possible);
      slots.certain_stages_.insert_range(others.certain);
    } else if (is_other_stage || std::ranges::any_of(shader.files, is_its_file)) {
      slots.other_stages_.push_back(shader);
    }
  };
  const auto survey = [&](const PathSet& paths, bool are_other_stages) {
    return project.visit(paths, [&](const Reading& reading) {
      Result<void> known;
      for (const auto& [unit, facts] : std::views::zip(reading.units, reading.facts)) {
        add(facts, are_other_stages);
        if (known) known = check_slots_are_known(facts, resource.slot.slot_class);
        if (known) known = slots.add_written(*unit.declarations, project);
      }
      return known;
    });
  };
  // The compiler's facts are the better ones, and have the target that the editor picked.
  for (const ShaderFacts& shader : context.shaders) add(shader, false);
  return survey(project.with_readers(names), false)
      .and_then([&] { return survey(PathSet{stages}, true); })
      .transform([&] { return std::move(slots); });
}

Result<void> FreeSlots::add_written(const Declarations& source, FixProject& project) {
  if (!source.sources.problems.empty())
    return fail("{} cannot be read in full: {}", source.main_file()->path().name(),
                source.sources.problems.front().message);
  for (const Variable& variable : source.variables) {
    const std::uint64_t count = std::max<std::uint64_t>(element_count(*variable.field.type).value_or(1), 1);
    if (const std::optional<std::uint32_t> binding = variable.qualifiers.argument("binding", 0))
      above_written_ = std::max<std::uint32_t>(
          above_written_,
          *binding + (traits_of(source.options().target).slots == SlotModel::binding_points ? count : 1));
  }
  return inactive_slots(project.written_code_of(source))
      .transform([this](const std::set<std::uint32_t>& taken) { inactive_.insert_range(taken); });
}

Result<void> FreeSlots::check_is_unshared() const {
  for (const auto& [shader, index] : declarers_) {
    const Resource& ours = shader.resources[index];
    for (const ShaderFacts& stage : other_stages_) {
      const auto is_shared = [&](const Resource& theirs) {
        const bool is_namesake = theirs.name == ours.name ||
                                 (theirs.layout && ours.layout && theirs.layout->name == ours.layout->name);
        return stage.target == shader.target && theirs.name_range && ours.slot.index &&
               theirs.kind == ours.kind && collides(ours.slot, theirs.slot) &&
               (is_namesake || (!shader.target_traits().link.has_slots_per_stage &&
                                certain_stages_.contains(stage.file->path())));
      };
      if (const auto theirs = std::ranges::find_if(stage.resources, is_shared); theirs != stage.resources.end())
        return fail("{} has '{}' in the same slot, which would not move with it",
                    line_name_of(theirs->name_range), theirs->name);
    }
  }
  return {};
}

std::optional<std::int64_t> FreeSlots::number_instead_of(std::int64_t written) const {
  constexpr std::int64_t max_tries = 4096;
  const auto is_free = [&](std::int64_t number) {
    return std::ranges::all_of(declarers_, [&](const Declarer& each) {
      const Resource& resource = each.shader.resources[each.resource];
      Slot moved = resource.slot;
      const auto inactive = inactive_.lower_bound(static_cast<std::uint32_t>(number));
      const std::uint64_t width = moved.slot_class ? width_of(moved) : 1;
      if (inactive != inactive_.end() && (width == 0 || std::cmp_less(*inactive - number, width))) return false;
      if (!moved.index || moved.automatic) return true;
      if (!std::in_range<std::uint32_t>(*moved.index + number - written)) return false;
      moved.index = *moved.index + number - written;
      return can_move(each.shader, resource, moved) &&
             std::ranges::all_of(other_stages_, [&](const ShaderFacts& stage) {
               return stage.target != each.shader.target || is_free_in_other_stage(stage, moved);
             });
    });
  };
  for (const auto& [first, end] :
       {std::pair{written + 1, written + max_tries}, {0, std::min(written, max_tries)}}) {
    for (std::int64_t number = first; number < end; ++number) {
      if (is_free(number)) return number;
    }
  }
  return std::nullopt;
}

std::uint32_t FreeSlots::binding_above_all() const {
  std::size_t automatic = 0;
  const auto count_in = [&automatic](const ShaderFacts& shader) {
    if (shader.target_traits().slots != SlotModel::descriptors) return;
    automatic = std::max<std::size_t>(
        automatic,
        std::ranges::count_if(shader.resources, [](const Resource& each) { return each.slot.automatic; }));
  };
  std::ranges::for_each(declarers_, count_in, &Declarer::shader);
  std::ranges::for_each(other_stages_, count_in);
  return std::max(above_written_, inactive_.empty() ? 0 : *inactive_.rbegin() + 1) + automatic;
}

}  // namespace core
