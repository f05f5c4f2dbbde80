#include <fmt/format.h>
#include <algorithm>

#include "core/bindings/root_signatures.hpp"
#include "core/fixes/binding_fixes.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

struct Fault {
  std::string text;
  Related other;
};

std::optional<Fault> heap_fault(const Resource& resource, const RootSignature& signature) {
  const bool is_sampler = resource.kind == ResourceKind::sampler;
  if (is_sampler ? signature.indexes_sampler_heap : signature.indexes_resource_heap) return std::nullopt;
  return Fault{
      fmt::format("from a descriptor heap, but its root signature lacks the flag {}_HEAP_DIRECTLY_INDEXED",
                  is_sampler ? "SAMPLER" : "CBV_SRV_UAV"),
      {signature.range, "the root signature"}};
}

std::optional<Fault> register_fault(const Resource& resource, const RootSignature& signature,
                                    std::optional<Stage> stage) {
  const Slot& slot = resource.slot;
  const auto fault = [&](const std::string& why, const RootParameter* parameter) {
    return Fault{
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

void check_cost(const RootSignature& signature, Findings& findings) {
  std::uint64_t cost = 0;
  for (const RootParameter& parameter : signature.parameters) {
    cost += parameter.cost;
    if (cost <= RootSignature::max_cost) continue;
    return findings.add(parameter.range, fmt::format("the root signature costs {} DWORDs; D3D12 allows {}",
                                                     signature.cost(), RootSignature::max_cost));
  }
}

void check_root_signature_mismatch(const ShaderFacts& shader, Findings& findings) {
  for (const EntryUse& use : shader.uses) {
    if (!use.root_signature) continue;
    check_cost(*use.root_signature, findings);
    for (const std::size_t index : use.resources.value_or(std::vector<std::size_t>{})) {
      const Resource& resource = shader.resources[index];
      const bool is_proven = use.proves(index);
      // By names alone, an entry point reaches much in an engine's headers that it never uses.
      if (!is_proven && resource.name_range.file != use.name_range.file) continue;
      std::optional<Fault> fault;
      if (resource.slot.is_in_heap) fault = heap_fault(resource, *use.root_signature);
      if (resource.slot.index) fault = register_fault(resource, *use.root_signature, shader.stage_of(use));
      if (!fault) continue;
      findings.add(
          resource.name_range,
          fmt::format("{} {} '{}' {}", use.name, is_proven ? "uses" : "refers to", resource.name, fault->text),
          is_proven ? Severity::error : Severity::info);
      findings.relate(std::move(fault->other));
      // DXC does not check the flags of the heaps.
      if (!resource.slot.is_in_heap) findings.explain({DxcFault::root_signature, use.name});
    }
  }
}

}  // namespace

Rule root_signature_mismatch() {
  return {
      .name = "root-signature-mismatch",
      .severity = Severity::error,
      .what =
          "Finds a resource that an entry point uses and that its root signature does not give to its stage, "
          "and a root signature that costs more than 64 DWORDs. While the use is not proven it is a note, and "
          "only for the entry point's own file.",
      .why = "DXC rejects the shader, or D3D12 the pipeline, and neither says which declaration is at fault.",
      .instead =
          "Move the resource to a covered register, as the quick fix does, or extend the root signature.",
      .check = check_root_signature_mismatch,
      .fix = move_to_free_slot,
  };
}

}  // namespace core::rules
