#include "core/diff/change_collector.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/diff/layout_diff.hpp"
#include "core/diff/matching.hpp"
#include "core/diff/resource_diff.hpp"
#include "core/host/comparison.hpp"

namespace core {
namespace {

FileLine line_at(const SourceRange& range, const ShaderFacts& shader) {
  return range ? FileLine{range.file->path(), range.file->line_of(range.begin)} : FileLine{shader.file->path()};
}

/// A buffer stands for what has no declaration of its own.
std::pair<FileLine, std::string> declaration_of(const Type& type, const Resource& buffer,
                                                const ShaderFacts& shader) {
  const bool is_struct = type.kind == TypeKind::structure;
  return {line_at(is_struct && type.name_range ? type.name_range : buffer.name_range, shader),
          is_struct ? type.name : buffer.name};
}

/// Empty when neither version has a reason.
std::optional<Unknown> unknown_for(UnknownKind kind, const std::string& name, const std::string& why_before,
                                   const std::string& why_after) {
  if (why_after.empty() && why_before.empty()) return std::nullopt;
  if (why_after.empty()) return Unknown{kind, name, Versions::before, why_before};
  return Unknown{kind, name, why_before.empty() ? Versions::after : Versions::both, why_after};
}

std::optional<Unknown> unknown_layout(const Resource& before, const Resource& after) {
  if (before.layout->placed_by == PlacedBy::driver && after.layout->placed_by == PlacedBy::driver)
    return std::nullopt;
  return unknown_for(UnknownKind::layout, after.layout->name, why_unplaced(*before.layout->root),
                     why_unplaced(*after.layout->root));
}

/// Why the two cannot be compared in full. It stands for all that is then unknown in them.
std::optional<Unknown> unknown_shader(const ShaderFacts& before, const ShaderFacts& after) {
  const Problem* error = first_error_of(after);
  if (error != nullptr && first_error_of(before) == nullptr)
    return Unknown{UnknownKind::broken, "", Versions::after, error->message, line_at(error->range, after)};
  return unknown_for(UnknownKind::shader, "", why_incomplete(before), why_incomplete(after));
}

std::string why_no_slot(const Resource* resource, const std::optional<SlotState>& state) {
  if (resource == nullptr || state) return {};
  return resource->slot.index || resource->slot.note.empty() ? "it cannot be worked out" : resource->slot.note;
}

/// A file may be another shader for each stage, or hold several programs.
std::string build_key(const ShaderFacts& shader, bool with_names) {
  std::string key{name_of(shader.target)};
  for (const EntryPoint& entry : shader.entry_points)
    key += fmt::format(" {} {}", entry.stage ? name_of(*entry.stage) : "", with_names ? entry.name : "");
  return key;
}

TwinState state_of(const HostPair& pair) {
  TwinState twin{pair.source.path, pair.type, TwinVerdict::unchecked, pair.why_unchecked};
  if (!pair.host || !pair.why_unchecked.empty()) return twin;
  twin.verdict = pair.agrees ? TwinVerdict::agrees : TwinVerdict::differs;
  if (const auto disagreement = compare_with_host(pair).first) twin.message = disagreement->message;
  return twin;
}

}  // namespace

void ChangeCollector::compare(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after) {
  Matching<ShaderFacts> matching{before, after};
  matching.by([](const ShaderFacts& shader) { return build_key(shader, true); });
  matching.by([](const ShaderFacts& shader) { return build_key(shader, false); });
  matching.by([](const ShaderFacts& shader) { return std::string{name_of(shader.target)}; });
  const Path& path = after.front().file->path();
  const auto first_on = [](std::span<const ShaderFacts> shaders, Target target) {
    const auto found = std::ranges::find(shaders, target, &ShaderFacts::target);
    return found == shaders.end() ? nullptr : &*found;
  };
  bool has_compared = false;
  for (const ShaderFacts& shader : after) {
    const ShaderFacts* old = matching.old_of(shader);
    if (old != nullptr) compare_builds(*old, shader);
    has_compared |= old != nullptr;
    if (first_on(before, shader.target) == nullptr) builds_[{true, "", shader.target}].insert(path);
  }
  for (const ShaderFacts& shader : before) {
    if (first_on(after, shader.target) == nullptr) builds_[{false, "", shader.target}].insert(path);
  }
  if (!has_compared)
    add_unknown({.why = "the two versions have no target in common: choose one with --target"}, path);
}

void ChangeCollector::compare_builds(const ShaderFacts& before, const ShaderFacts& after) {
  const Path& path = after.file->path();
  const std::optional<Unknown> whole = unknown_shader(before, after);
  if (whole) add_unknown(*whole, path);
  const auto add_part = [&](const std::optional<Unknown>& part) {
    if (part && !whole) add_unknown(*part, path);
  };

  for (const auto& [old, now] : common_buffers(before, after)) {
    add_part(unknown_layout(*old, *now));
    add_structs(*old, *now, after);
  }
  for (const auto& [old, now] : bound_resources(before, after)) {
    const bool is_in_both = old != nullptr && now != nullptr;
    if (whole && !is_in_both) continue;
    SlotMove move{.before = old != nullptr ? slot_state_of(*old, before) : std::nullopt,
                  .after = now != nullptr ? slot_state_of(*now, after) : std::nullopt};
    const Resource& latest = now != nullptr ? *now : *old;
    const std::optional<Unknown> unknown = unknown_for(
        UnknownKind::slot, latest.name, why_no_slot(old, move.before), why_no_slot(now, move.after));
    add_part(unknown);
    // What has no slot on either side is nothing to the host, unless it is filled without one.
    const auto is_seen = [](const std::optional<SlotState>& state) {
      return state && (state->slot_class || !takes_descriptor(state->kind));
    };
    if (!unknown && move.before != move.after && (is_seen(move.before) || is_seen(move.after)))
      add_slot(latest, now != nullptr ? after : before, after, std::move(move));
  }
}

void ChangeCollector::add_structs(const Resource& before, const Resource& after, const ShaderFacts& shader) {
  for (ChangedStruct& changed : changed_structs(*before.layout, *after.layout)) {
    const Declaration declaration = declaration_of(*changed.after, after, shader);
    StructChange& all = structs_[declaration];
    std::tie(all.place, all.name) = declaration;
    const bool are_structs =
        changed.before->kind == TypeKind::structure && changed.after->kind == TypeKind::structure;
    if (are_structs && changed.before->name != all.name) all.old_name = changed.before->name;
    all.shaders.insert(shader.file->path());

    const auto known = std::ranges::find(all.layouts, changed.change, &LayoutGroup::change);
    LayoutGroup& group =
        known != all.layouts.end() ? *known : all.layouts.emplace_back(std::move(changed.change));
    group.packings.emplace(before.layout->packing, after.layout->packing);
    group.targets.insert(shader.target);
    if (!shader.variant.empty()) group.variants.insert(shader.variant);
  }
}

void ChangeCollector::add_slot(const Resource& resource, const ShaderFacts& owner, const ShaderFacts& shader,
                               SlotMove move) {
  const Declaration declaration{line_at(resource.name_range, owner), resource.name};
  SlotChange& all = slots_[declaration];
  std::tie(all.place, all.name) = declaration;
  all.shaders.insert(shader.file->path());
  const auto known = std::ranges::find_if(all.moves, [&move](const SlotMove& each) {
    return each.before == move.before && each.after == move.after;
  });
  (known != all.moves.end() ? *known : all.moves.emplace_back(std::move(move))).targets.insert(shader.target);
}

/// A twin may be that of an outer struct, whose own members have stayed where they were.
StructChange* ChangeCollector::first_changed_in(const TypeLayout& layout, const Resource& buffer,
                                                const ShaderFacts& shader) {
  const TypeLayout& inner = layout.innermost();
  if (inner.type->kind != TypeKind::structure) return nullptr;
  const auto found = structs_.find(declaration_of(*inner.type, buffer, shader));
  if (found != structs_.end() && found->second.shaders.contains(shader.file->path())) return &found->second;
  for (const MemberLayout& member : inner.members) {
    if (StructChange* changed = first_changed_in(*member.layout, buffer, shader)) return changed;
  }
  return nullptr;
}

void ChangeCollector::add_twins(const ShaderFacts& shader) {
  // The host may not be meant for this target.
  if (shader.is_doubtful_target) return;
  for (const HostPair& pair : shader.host_pairs) {
    if (!pair.layout || pair.type.empty()) continue;
    StructChange* changed = first_changed_in(*pair.layout, shader.resources[pair.resource], shader);
    if (changed == nullptr) continue;
    const auto known = std::ranges::find_if(changed->twins, [&pair](const TwinState& twin) {
      return twin.path == pair.source.path && twin.type == pair.type;
    });
    if (known == changed->twins.end()) {
      changed->twins.push_back(state_of(pair));
    } else if (known->verdict != TwinVerdict::differs && !pair.agrees) {
      *known = state_of(pair);
    }
  }
}

void ChangeCollector::add_variant(const std::string& name, bool is_added, const Path& shader) {
  builds_[{is_added, name, std::nullopt}].insert(shader);
}

Changes ChangeCollector::changes() const {
  Changes all{.structs = {std::from_range, structs_ | std::views::values},
              .slots = {std::from_range, slots_ | std::views::values},
              .files = files_,
              .unknowns = {std::from_range, unknowns_}};
  for (const auto& [build, shaders] : builds_) {
    const auto& [is_added, variant, target] = build;
    all.builds.push_back({is_added, variant, target, shaders});
  }
  return all;
}

}  // namespace core
