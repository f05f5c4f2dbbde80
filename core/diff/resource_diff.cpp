#include "core/diff/resource_diff.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/diff/matching.hpp"

namespace core {
namespace {

using Resources = std::vector<const Resource*>;

Resources resources_where(const ShaderFacts& shader, bool (*is_wanted)(const Resource&)) {
  Resources wanted;
  for (const Resource& resource : shader.resources) {
    if (is_wanted(resource)) wanted.push_back(&resource);
  }
  return wanted;
}

bool is_bound(const Resource& resource) {
  return !resource.is_repeat && !resource.slot.is_in_heap && resource.kind != ResourceKind::buffer_reference &&
         (!resource.is_raw || resource.variable_range);
}

std::string name_key(const Resource* resource) { return resource->entry_point + " " + resource->name; }

/// A resource that has only been renamed is where it was.
std::string slot_key(const Resource* resource) {
  const Slot& slot = resource->slot;
  if (resource->kind == ResourceKind::push_constant) return "push " + resource->entry_point;
  if (!slot.slot_class || !slot.index) return {};
  return fmt::format("{} {} {} {}", name_of(resource->kind), name_of(*slot.slot_class), slot.space.value_or(0),
                     *slot.index);
}

/// The code chooses such a struct, and the name of its variable says little.
bool is_view(const Resource& resource) {
  return resource.is_raw || resource.slot.is_in_heap || resource.kind == ResourceKind::buffer_reference;
}

std::vector<ResourcePair> pairs_of(const Matching<const Resource*>& matching, const Resources& olds,
                                   const Resources& news) {
  std::vector<ResourcePair> pairs;
  for (const Resource* const& resource : news) {
    const Resource* const* old = matching.old_of(resource);
    pairs.push_back({old != nullptr ? *old : nullptr, resource});
  }
  for (const Resource* const& resource : olds) {
    if (matching.new_of(resource) == nullptr) pairs.push_back({resource, nullptr});
  }
  return pairs;
}

}  // namespace

std::vector<ResourcePair> bound_resources(const ShaderFacts& before, const ShaderFacts& after) {
  const Resources olds = resources_where(before, is_bound);
  const Resources news = resources_where(after, is_bound);
  Matching<const Resource*> matching{olds, news};
  matching.by(name_key);
  matching.by(slot_key);
  return pairs_of(matching, olds, news);
}

std::vector<ResourcePair> common_buffers(const ShaderFacts& before, const ShaderFacts& after) {
  const auto has_layout = [](const Resource& resource) { return resource.layout.has_value(); };
  const Resources olds = resources_where(before, has_layout);
  const Resources news = resources_where(after, has_layout);
  const auto type_key = [](const Resource* resource) {
    return fmt::format("{} {}", name_of(resource->kind), resource->layout->name);
  };
  Matching<const Resource*> matching{olds, news};
  matching.by([&](const Resource* resource) { return name_key(resource) + " " + type_key(resource); });
  matching.by([](const Resource* resource) { return is_view(*resource) ? "" : name_key(resource); });
  matching.by([](const Resource* resource) { return is_view(*resource) ? "" : slot_key(resource); });
  matching.by(type_key);
  // A raw buffer's struct may have been renamed, but a plain value that is loaded from it is no struct's heir.
  matching.by([](const Resource* resource) {
    return resource->layout->root->type->kind == TypeKind::structure ? name_key(resource) : "";
  });
  std::vector<ResourcePair> pairs = pairs_of(matching, olds, news);
  std::erase_if(pairs,
                [](const ResourcePair& pair) { return pair.before == nullptr || pair.after == nullptr; });
  return pairs;
}

std::optional<SlotState> slot_state_of(const Resource& resource, const ShaderFacts& shader) {
  const Slot& slot = resource.slot;
  const bool takes_only_a_space = resource.kind == ResourceKind::parameter_block && slot.space;
  if (slot.slot_class && slot.count && (slot.index || takes_only_a_space))
    return SlotState{resource.kind, slot.slot_class, slot.space, slot.index,
                     // A compiler sizes such an array by the indices that the code uses.
                     resource.is_declared_unsized ? 0 : slot.count};
  const bool is_dropped = slot.automatic && resource.used == false;
  const bool is_set_by_application =
      slot.slot_class == SlotClass::binding && !slot.index && first_error_of(shader) == nullptr;
  if (!slot.slot_class || is_dropped || is_set_by_application) return SlotState{.kind = resource.kind};
  return std::nullopt;
}

const Problem* first_error_of(const ShaderFacts& shader) {
  const auto found = std::ranges::find_if_not(shader.problems, is_only_advice, &Problem::kind);
  return found == shader.problems.end() ? nullptr : &*found;
}

std::string why_incomplete(const ShaderFacts& shader) {
  const auto gap = std::ranges::find_if(shader.problems, [](const Problem& problem) {
    using enum ProblemKind;
    return problem.kind == missing_include || problem.kind == compiler_failed;
  });
  return gap == shader.problems.end() ? shader.doubt : gap->message;
}

}  // namespace core
