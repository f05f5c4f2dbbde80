#include <fmt/format.h>
#include <algorithm>

#include "core/host/bindings/faults.hpp"

namespace core::flow {

std::optional<Fault> d3d12_fault(const Resource& resource, Stage stage, const RootSignature& signature) {
  const Slot& slot = resource.slot;
  const auto fault = [&](const std::string& why, const RootParameter* nearest) {
    return Fault{
        fmt::format(
            "at {}, but the host's root signature {}",
            registers_text(*slot.slot_class, slot.space.value_or(0), *slot.index, slot.count.value_or(1)), why),
        nearest != nullptr ? Related{nearest->range, nearest->text}
                           : Related{signature.range, "the root signature"}};
  };
  if (const RootParameter* parameter = signature.parameter_of(slot, stage)) {
    using enum ResourceKind;
    const bool is_typed = std::ranges::contains(
        std::array{texture, storage_image, texel_buffer, storage_texel_buffer}, resource.kind);
    if (!is_typed || parameter->kind != RootKind::descriptor) return std::nullopt;
    return fault("has a root descriptor there, and a texture or a typed buffer needs a descriptor table",
                 parameter);
  }
  if (const RootParameter* hidden = signature.parameter_of(slot, std::nullopt)) {
    if (std::ranges::contains(signature.denied, visibility_of(stage)))
      return fault(fmt::format("denies the {} stage access", name_of(visibility_of(stage))), nullptr);
    return fault(fmt::format("gives it only to the {} stage", name_of(hidden->visibility)), hidden);
  }
  Slot first = slot;
  first.count = 1;
  const RootParameter* partial = signature.parameter_of(first, stage);
  return fault(partial != nullptr ? "has no one range with all of them" : "does not cover it", partial);
}

}  // namespace core::flow
