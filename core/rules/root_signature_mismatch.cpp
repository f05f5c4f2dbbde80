#include <fmt/format.h>

#include "core/bindings/root_faults.hpp"
#include "core/fixes/binding_fixes.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

void check_cost(const RootSignature& signature, Findings& findings) {
  std::uint64_t cost = 0;
  for (const RootParameter& parameter : signature.parameters) {
    cost += parameter.cost;
    if (cost <= RootSignature::max_cost) continue;
    return findings.add(parameter.range, fmt::format("the root signature costs {} DWORDs; D3D12 allows {}. "
                                                     "Move root constants and descriptors into a table",
                                                     signature.cost(), RootSignature::max_cost));
  }
}

void check_root_signature_mismatch(const ShaderFacts& shader, Findings& findings) {
  for (const EntryUse& use : shader.uses) {
    if (!use.root_signature) continue;
    check_cost(*use.root_signature, findings);
    for (const std::size_t index : use.resources.value_or(std::vector<std::size_t>{})) {
      std::optional<RootFault> fault = root_fault(shader, use, index);
      if (!fault) continue;
      const Resource& resource = shader.resources[index];
      const bool is_proven = use.proves(index);
      findings.add(
          resource.name_range,
          fmt::format("{} {} '{}' {}. {}", use.name, is_proven ? "uses" : "refers to", resource.name,
                      fault->text,
                      resource.slot.is_in_heap ? "Add the flag"
                                               : "Extend the root signature, or move it to a covered register"),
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
