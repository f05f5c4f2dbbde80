#include "core/model/root_signature.hpp"

#include <algorithm>

namespace core {
namespace {

const RootRange* range_with(const RootParameter& parameter, SlotClass slot_class, std::uint32_t space,
                            std::uint64_t index) {
  const auto found = std::ranges::find_if(parameter.ranges, [&](const RootRange& range) {
    return range.slot_class == slot_class && range.space == space && range.first <= index && index < range.end;
  });
  return found == parameter.ranges.end() ? nullptr : &*found;
}

}  // namespace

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

const RootParameter* RootSignature::parameter_of(SlotClass slot_class, std::uint32_t space, std::uint64_t index,
                                                 std::optional<Stage> stage) const {
  if (stage && std::ranges::contains(denied, visibility_of(*stage))) return nullptr;
  for (const RootParameter& parameter : parameters) {
    const bool is_visible =
        !stage || parameter.visibility == Visibility::all || parameter.visibility == visibility_of(*stage);
    if (is_visible && range_with(parameter, slot_class, space, index) != nullptr) return &parameter;
  }
  return nullptr;
}

const RootParameter* RootSignature::parameter_of(const Slot& slot, std::optional<Stage> stage) const {
  if (!slot.slot_class || !slot.index) return nullptr;
  return parameter_of(*slot.slot_class, slot.space.value_or(0), *slot.index, stage);
}

std::optional<std::uint64_t> RootSignature::first_uncovered(const Slot& slot,
                                                            std::optional<Stage> stage) const {
  // How much of an unbounded array is used is not known, beyond its first element.
  const std::uint64_t end = *slot.index + std::max<std::uint64_t>(slot.count.value_or(1), 1);
  const std::uint32_t space = slot.space.value_or(0);
  for (std::uint64_t index = *slot.index; index < end;) {
    const RootParameter* parameter = parameter_of(*slot.slot_class, space, index, stage);
    if (parameter == nullptr) return index;
    index = range_with(*parameter, *slot.slot_class, space, index)->end;
  }
  return std::nullopt;
}

}  // namespace core
