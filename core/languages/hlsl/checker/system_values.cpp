#include "core/languages/hlsl/checker/system_values.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace core {
namespace {

bool has_letter_of(std::string_view letters, Stage stage) {
  // In the order of Stage. The stages of ray tracing have no semantics.
  constexpr std::string_view profiles = "vhdgpcam";
  return stage < Stage::ray_generation && letters.contains(profiles[std::to_underlying(stage)]);
}

}  // namespace

bool SystemValue::is_input_of(Stage stage) const { return has_letter_of(readers, stage); }
bool SystemValue::is_output_of(Stage stage) const { return has_letter_of(writers, stage); }

std::span<const SystemValue> system_values() {
  static constexpr auto all = std::to_array<SystemValue>({
      {"SV_Position", "vhdgp", "vhdgm"},
      {"SV_Target", "", "p"},
      {"SV_DispatchThreadID", "cam", ""},
      {"SV_GroupID", "cam", ""},
      {"SV_GroupThreadID", "cam", ""},
      {"SV_GroupIndex", "cam", ""},
      {"SV_VertexID", "v", ""},
      {"SV_InstanceID", "vhdgp", "vhdg"},
      {"SV_StartVertexLocation", "v", ""},
      {"SV_StartInstanceLocation", "v", ""},
      {"SV_PrimitiveID", "hdgp", "gm"},
      {"SV_IsFrontFace", "p", "g"},
      {"SV_SampleIndex", "p", ""},
      {"SV_Coverage", "p", "p"},
      {"SV_InnerCoverage", "p", ""},
      {"SV_Barycentrics", "p", ""},
      {"SV_Depth", "", "p"},
      {"SV_DepthGreaterEqual", "", "p"},
      {"SV_DepthLessEqual", "", "p"},
      {"SV_StencilRef", "", "p"},
      {"SV_ClipDistance", "vhdgp", "vhdgm"},
      {"SV_CullDistance", "vhdgp", "vhdgm"},
      {"SV_RenderTargetArrayIndex", "vhdgp", "vhdgm"},
      {"SV_ViewportArrayIndex", "vhdgp", "vhdgm"},
      {"SV_ShadingRate", "hdgp", "vhdgm"},
      {"SV_ViewID", "vhdgpm", ""},
      {"SV_CullPrimitive", "p", "m"},
      {"SV_GSInstanceID", "g", ""},
      {"SV_OutputControlPointID", "h", ""},
      {"SV_DomainLocation", "d", ""},
      {"SV_TessFactor", "d", "h"},
      {"SV_InsideTessFactor", "d", "h"},
      {"SV_DispatchGrid", "", ""},  // only in the record of a work graph's node
  });
  return all;
}

const SystemValue* find_system_value(std::string_view semantic) {
  const std::string wanted = lowercase(without_index(semantic));
  const std::span<const SystemValue> all = system_values();
  const auto found = std::ranges::find_if(all, [&wanted](const SystemValue& each) {
    return each.name.size() == wanted.size() && lowercase(each.name) == wanted;
  });
  return found == all.end() ? nullptr : &*found;
}

std::string_view without_index(std::string_view semantic) {
  return semantic.substr(0, semantic.find_last_not_of("0123456789") + 1);
}

}  // namespace core
