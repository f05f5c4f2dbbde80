#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

std::string gap_before(const Resource& resource, std::uint64_t first) {
  const Slot& slot = resource.slot;
  const bool is_descriptor = slot.slot_class == SlotClass::descriptor;
  const std::string_view letter = is_descriptor ? "" : name_of(*slot.slot_class);
  const std::string last = *slot.index - 1 == first ? "" : fmt::format("..{}{}", letter, *slot.index - 1);
  return fmt::format("nothing has {}{}{}{} in {}{}, before '{}'. Number the resources without gaps",
                     is_descriptor ? "binding " : "", letter, first, last, is_descriptor ? "set " : "space",
                     slot.space.value_or(0), resource.name);
}

void check_binding_gap(const ShaderFacts& shader, Findings& findings) {
  std::vector<const Resource*> bound;
  for (const Resource& resource : shader.resources) {
    if (resource.slot.index && resource.slot.slot_class != SlotClass::binding) bound.push_back(&resource);
  }
  const auto group_of = [](const Resource* resource) {
    return std::pair{resource->slot.slot_class, resource->slot.space};
  };
  std::ranges::stable_sort(
      bound, {}, [&](const Resource* resource) { return std::pair{group_of(resource), resource->slot.index}; });
  for (const auto group : bound | std::views::chunk_by([&](const Resource* a, const Resource* b) {
                            return group_of(a) == group_of(b);
                          })) {
    std::uint64_t next = 0;
    for (const Resource* resource : group) {
      const Slot& slot = resource->slot;
      const bool is_descriptor = slot.slot_class == SlotClass::descriptor;
      if (*slot.index > next) findings.add(resource->name_range, gap_before(*resource, next));
      if (!is_descriptor && slot.count.value_or(0) == 0) break;
      next = std::max(next, *slot.index + (is_descriptor ? 1 : *slot.count));
    }
  }
}

}  // namespace

Rule binding_gap() {
  return {
      .name = "binding-gap",
      .severity = Severity::warning,
      .is_on = false,
      .what = "Finds slots that are skipped, counting from 0 in each set, or each class and space.",
      .why =
          "Gaps are legal, but some layers take only a count of resources, and some drivers reserve room for "
          "the skipped ones.",
      .instead = "Number the resources without gaps.",
      .check = check_binding_gap,
  };
}

}  // namespace core::rules
