#include "core/model/root_signature.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace core {

Visibility visibility_of(Stage stage) {
  switch (stage) {
    case Stage::vertex: return Visibility::vertex;
    case Stage::tess_control: return Visibility::hull;
    case Stage::tess_evaluation: return Visibility::domain;
    case Stage::geometry: return Visibility::geometry;
    case Stage::fragment: return Visibility::pixel;
    case Stage::task: return Visibility::amplification;
    case Stage::mesh: return Visibility::mesh;
    default: return Visibility::all;
  }
}

std::uint64_t RootSignature::cost() const {
  std::uint64_t total = 0;
  for (const RootParameter& parameter : parameters) total += parameter.cost;
  return total;
}

const RootParameter* RootSignature::parameter_of(const Slot& slot, std::optional<Stage> stage) const {
  if (!slot.slot_class || !slot.index) return nullptr;
  if (stage && std::ranges::contains(denied, visibility_of(*stage))) return nullptr;
  // As DXC's validator has it: an array must fit in one range, and an unbounded one must start in one.
  const std::uint64_t end = *slot.index + std::max<std::uint64_t>(slot.count.value_or(1), 1);
  const auto covers = [&](const RootRange& range) {
    return range.slot_class == slot.slot_class && range.space == slot.space.value_or(0) &&
           range.first <= *slot.index && end <= range.end;
  };
  for (const RootParameter& parameter : parameters) {
    const bool is_visible =
        !stage || parameter.visibility == Visibility::all || parameter.visibility == visibility_of(*stage);
    if (is_visible && std::ranges::any_of(parameter.ranges, covers)) return &parameter;
  }
  return nullptr;
}

std::string registers_text(SlotClass slot_class, std::uint32_t space, std::uint32_t first,
                           std::uint64_t count) {
  const std::string_view letter = name_of(slot_class);
  std::string text = fmt::format("{}{}", letter, first);
  if (count != 1) text += count == 0 ? ".." : fmt::format("..{}{}", letter, first + count - 1);
  return space == 0 ? text : fmt::format("{}, space{}", text, space);
}

}  // namespace core
