#include "core/bindings/root_faults.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/bindings/root_signatures.hpp"

namespace core {
namespace {

std::optional<RootFault> heap_fault(const Resource& resource, const RootSignature& signature) {
  const bool is_sampler = resource.kind == ResourceKind::sampler;
  if (is_sampler ? signature.indexes_sampler_heap : signature.indexes_resource_heap) return std::nullopt;
  return RootFault{
      fmt::format("from a descriptor heap, but its root signature lacks the flag {}_HEAP_DIRECTLY_INDEXED",
                  is_sampler ? "SAMPLER" : "CBV_SRV_UAV"),
      {signature.range, "the root signature"}};
}

std::optional<RootFault> register_fault(const Resource& resource, const RootSignature& signature,
                                        std::optional<Stage> stage) {
  const Slot& slot = resource.slot;
  const auto fault = [&](const std::string& why, const RootParameter* parameter) {
    return RootFault{
        fmt::format(
            "at {}, {}",
            registers_text(*slot.slot_class, slot.space.value_or(0), *slot.index, slot.count.value_or(1)), why),
        parameter != nullptr ? Related{parameter->range, parameter->text}
                             : Related{signature.range, "the root signature"}};
  };
  if (const RootParameter* parameter = signature.parameter_of(slot, stage)) {
    if (can_bind(*parameter, resource)) return std::nullopt;
    return fault("which is a root descriptor: a texture, a typed buffer or a counter needs a descriptor table",
                 parameter);
  }
  if (stage && std::ranges::contains(signature.denied, visibility_of(*stage)))
    return fault(
        fmt::format("but its root signature denies the {} stage access", name_of(visibility_of(*stage))),
        nullptr);
  if (const RootParameter* hidden = signature.parameter_of(slot, std::nullopt))
    return fault(
        fmt::format("which its root signature gives only to the {} stage", name_of(hidden->visibility)),
        hidden);
  Slot first = slot;
  first.count = 1;
  const RootParameter* partial = signature.parameter_of(first, stage);
  return fault(partial != nullptr ? "but no one range of its root signature has all of them"
                                  : "which its root signature does not cover",
               partial);
}

}  // namespace

std::optional<RootFault> root_fault(const ShaderFacts& shader, const EntryUse& use, std::size_t resource) {
  if (!use.root_signature || !use.resources || !use.may_use(resource)) return std::nullopt;
  const Resource& used = shader.resources[resource];
  // By names alone, an entry point reaches much in an engine's headers that it never uses.
  if (!use.proves(resource) && used.name_range.file != use.name_range.file) return std::nullopt;
  if (used.slot.index) return register_fault(used, *use.root_signature, shader.stage_of(use));
  return used.slot.is_in_heap ? heap_fault(used, *use.root_signature) : std::nullopt;
}

}  // namespace core
