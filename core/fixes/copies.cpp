#include "core/fixes/copies.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/layout/struct_uses.hpp"

namespace core {

Copies::Shape Copies::shape_of(const Type& type) {
  return {type.name, {std::from_range, type.fields | std::views::transform(&Field::name)}};
}

std::set<Copies::Shape> Copies::changed_in(const Type& type, const AffectedTypes& affected) {
  std::set<Shape> shapes;
  if (affected.is_changed(type)) shapes.insert(shape_of(type));
  for (const Field& field : type.fields) shapes.merge(changed_in(*without_arrays(field.type), affected));
  return shapes;
}

void Copies::add_original(const ShaderFacts& shader, const AffectedTypes& affected, FixProject& project) {
  if (affected.buffers.empty()) return;
  const OtherStages others = project.other_stages_of(shader);
  const std::vector<StructUse> uses = struct_uses(shader);
  for (const Resource* buffer : affected.buffers) {
    Original added{.changed = changed_in(*without_arrays(buffer->layout->root->type), affected),
                   .target = shader.target,
                   .kind = buffer->kind,
                   .slot = buffer->slot};
    for (const StructUse& use : uses) {
      if (use.resource == buffer && affected.includes(*use.layout->type))
        added.shapes.insert(shape_of(*use.layout->type));
    }
    const auto identity = [](const Original& each) {
      return std::tie(each.changed, each.shapes, each.target, each.kind, each.slot.space, each.slot.index);
    };
    const auto known = std::ranges::find(originals_, identity(added), identity);
    Original& original = known != originals_.end() ? *known : originals_.emplace_back(std::move(added));
    for (const EntryPoint& entry : shader.entry_points) add_unique(original.stages, entry);
    original.others.certain.insert_range(others.certain);
    original.others.possible.insert_range(others.possible);
  }
}

PathSet Copies::candidates(const PathSet& edited, FixProject& project) const {
  PathSet paths;
  PathSet possible;
  std::set<Shape> changed;
  for (const Original& original : originals_) {
    paths.insert_range(original.others.certain);
    possible.insert_range(original.others.possible);
    changed.insert_range(original.changed);
  }
  const auto readers_of = [&](const std::vector<std::string>& words) {
    PathSet files = project.mentioning(words);
    std::erase_if(files, [&edited](const Path& path) { return edited.contains(path); });
    return project.includes().with_dependents(files);
  };
  for (const Shape& shape : changed) {
    if (shape.members.empty()) continue;
    paths.insert_range(readers_of({shape.name, shape.members.front()}));
    if (possible.empty()) continue;
    for (const PathSet& alike : {readers_of({shape.name}), readers_of(shape.members)})
      std::ranges::set_intersection(possible, alike, std::inserter(paths, paths.end()));
  }
  return paths;
}

/// The surer it is that the two are linked, the less else they need to have in common.
bool Copies::is_copy(const Original& original, const ShaderFacts& shader, const Resource& buffer,
                     const Type& type) {
  const Shape shape = shape_of(type);
  const Slot& slot = buffer.slot;
  const bool has_slot = buffer.kind == original.kind && shader.target == original.target &&
                        (buffer.kind == ResourceKind::push_constant ||
                         (slot.index && !slot.automatic && slot.index == original.slot.index &&
                          slot.space == original.slot.space && slot.slot_class == original.slot.slot_class));
  const bool is_possible = original.others.possible.contains(shader.file->path());
  if (has_slot && !shader.target_traits().link.has_slots_per_stage &&
      original.others.certain.contains(shader.file->path()))
    return true;
  return std::ranges::any_of(original.shapes, [&](const Shape& ours) {
    // A stage often declares only the first members.
    const auto [our_rest, their_rest] = std::ranges::mismatch(ours.members, shape.members);
    const bool has_members =
        !shape.members.empty() && (our_rest == ours.members.end() || their_rest == shape.members.end());
    return ours.name == shape.name ? has_members || is_possible : has_members && has_slot && is_possible;
  });
}

Result<void> Copies::check(const ShaderFacts& shader, const AffectedTypes& affected, bool only_stages) const {
  for (const StructUse& use : struct_uses(shader)) {
    const Type& type = *use.layout->type;
    if (affected.is_changed(type)) continue;
    const std::set<Shape> changed = changed_in(*without_arrays(use.buffer().root->type), affected);
    for (const Original& original : originals_) {
      // A buffer that gets every edit stays like the original.
      if (std::ranges::includes(changed, original.changed)) continue;
      const bool is_library = shader.language_traits().links_libraries && shader.entry_points.empty();
      if (only_stages && !is_library && !are_other_stages(original.stages, shader.entry_points)) continue;
      const SourceRange& place = type.name_range ? type.name_range : use.resource->name_range;
      if (place && is_copy(original, shader, *use.resource, type)) {
        return fail("{} declares '{}' too, and the two must stay alike. Move it to a header that both include",
                    line_name_of(place), type.name);
      }
    }
  }
  return {};
}

bool Copies::is_other_stage(const ShaderFacts& shader) const {
  return std::ranges::any_of(originals_, [&shader](const Original& original) {
    return original.others.possible.contains(shader.file->path());
  });
}

}  // namespace core
