#include "core/languages/hlsl/traits.hpp"

#include <array>

namespace core {

LanguageTraits hlsl_family_traits() {
  static constexpr std::array memory{MemoryQualifier{"groupshared", MemoryKind::shared}};
  static constexpr auto inputs = std::to_array<BuiltInName>({
      {"BaryCoord", "SV_Barycentrics"},
      {"BaryCoordNoPersp", "SV_Barycentrics"},
      {"FragCoord", "SV_Position"},
      {"FrontFacing", "SV_IsFrontFace"},
      {"GlobalInvocationId", "SV_DispatchThreadID"},
      {"HitKind", "HitKind()"},
      {"InstanceCustomIndex", "InstanceID()"},
      {"InstanceId", "InstanceIndex()"},
      {"InstanceIndex", "SV_InstanceID"},
      {"InvocationId", "SV_OutputControlPointID or SV_GSInstanceID"},
      {"LaunchId", "DispatchRaysIndex()"},
      {"Layer", "SV_RenderTargetArrayIndex"},
      {"LocalInvocationId", "SV_GroupThreadID"},
      {"LocalInvocationIndex", "SV_GroupIndex"},
      {"ObjectRayDirection", "ObjectRayDirection()"},
      {"Position", "SV_Position"},
      {"PrimitiveId", "the primitive's index"},
      {"RayGeometryIndex", "GeometryIndex()"},
      {"SampleId", "SV_SampleIndex"},
      {"SubgroupLocalInvocationId", "WaveGetLaneIndex()"},
      {"TessCoord", "SV_DomainLocation"},
      {"VertexIndex", "SV_VertexID"},
      {"WorldRayDirection", "WorldRayDirection()"},
  });
  return {.family = "hlsl",
          .takes_layout_flags = true,
          .compiler_renames_resources = true,
          .memory_qualifiers = memory,
          .has_semantics = true,
          .nonuniform_mark = "NonUniformResourceIndex",
          .built_in_inputs = inputs};
}

LanguageTraits hlsl_traits() {
  LanguageTraits traits = hlsl_family_traits();
  traits.packs_as_dxc = true;
  traits.has_root_signatures = true;
  traits.assigns_registers_by_use = true;
  traits.reach_bounds_use = true;
  traits.has_stand_in_compiler = true;
  traits.format_inference = FormatInference::from_element;
  traits.mark_reach = MarkReach::index;
  return traits;
}

}  // namespace core
