#include "core/languages/hlsl/vocabulary.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/attributes.hpp"
#include "core/languages/hlsl/checker/system_values.hpp"
#include "core/model/target_traits.hpp"

namespace core {
namespace {

bool may_be_spirv(const Surroundings& here) { return !here.target || traits_of(*here.target).takes_spirv(); }

Words hlsl_type_words(const Surroundings& here) {
  constexpr std::string_view shapes = "- 2 3 4 2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4";
  static const std::string usual =
      each_joined("float int uint bool half double min16float min16int min16uint int64_t uint64_t", shapes);
  static const std::string native_16_bit = each_joined("float16_t int16_t uint16_t", shapes);
  Words words;
  add_words(words, usual);
  add_words(words, "vector matrix dword int32_t uint32_t float32_t float64_t");
  if (here.source->options().conventions.native_16_bit.value_or(true)) add_words(words, native_16_bit);
  return words;
}

Words hlsl_semantic_words(const Surroundings& here) {
  Words words;
  // A struct or a function that is no entry point may serve any stage of the file.
  const std::optional<Stage> stage = here.is_in_entry_point ? here.stage : std::nullopt;
  for (const SystemValue& value : system_values()) {
    if (!stage || value.is_input_of(*stage) || value.is_output_of(*stage))
      words.push_back({value.name, "system value"});
  }
  if (!stage || stage == Stage::fragment)
    add_words(words, "SV_Target0 SV_Target1 SV_Target2 SV_Target3", "system value");
  if (!stage || stage <= Stage::fragment)
    add_words(words,
              "POSITION NORMAL TANGENT BINORMAL COLOR TEXCOORD TEXCOORD0 TEXCOORD1 BLENDINDICES BLENDWEIGHT");
  return words;
}

Words hlsl_attribute_words(const Surroundings& here) {
  Words words;
  for (const Attribute& attribute : hlsl_attributes()) {
    const bool is_for_statement =
        attribute.site == AttributeSite::loop || attribute.site == AttributeSite::branch;
    if (is_for_statement == here.is_in_body && (!attribute.name.starts_with("vk::") || may_be_spirv(here)))
      words.push_back({attribute.name});
  }
  return words;
}

/// Built-ins that not every shader has, by how their names start.
struct LimitedBuiltins {
  std::vector<std::string_view> starts;
  unsigned shader_model = 0;  // the first that has them, as the x of 6.x
  std::vector<Stage> stages;  // empty for all
};

const std::vector<LimitedBuiltins>& limited_builtins() {
  using enum Stage;
  static const std::vector<LimitedBuiltins> all{
      {{"clip", "EvaluateAttribute", "GetRenderTargetSample"}, 0, {fragment}},
      {{"GetAttributeAtVertex"}, 1, {fragment}},
      {{"ddx", "ddy", "fwidth", "QuadRead"}, 0, {fragment, compute, task, mesh}},
      {{"GroupMemoryBarrier", "AllMemoryBarrierWithGroupSync", "DeviceMemoryBarrierWithGroupSync"},
       0,
       {compute, task, mesh}},
      {{"SetMeshOutputCounts"}, 5, {mesh}},
      {{"DispatchMesh"}, 5, {task}},
      {{"TraceRay"}, 3, {ray_generation, closest_hit, miss}},
      {{"CallShader"}, 3, {ray_generation, closest_hit, miss, callable}},
      {{"ReportHit"}, 3, {intersection}},
      {{"IgnoreHit", "AcceptHitAndEndSearch"}, 3, {any_hit}},
      {{"DispatchRays"}, 3, {ray_generation, intersection, any_hit, closest_hit, miss, callable}},
      {{"WorldRay", "RayTMin", "RayTCurrent", "RayFlags"}, 3, {intersection, any_hit, closest_hit, miss}},
      {{"ObjectRay", "ObjectToWorld", "WorldToObject", "InstanceID", "InstanceIndex", "PrimitiveIndex"},
       3,
       {intersection, any_hit, closest_hit}},
      {{"HitKind"}, 3, {any_hit, closest_hit}},
      {{"GeometryIndex"}, 5, {intersection, any_hit, closest_hit}},
      {{"dot2add", "dot4add"}, 4},
      {{"RayQuery", "WaveMatch", "WaveMultiPrefix", "FeedbackTexture"}, 5},
      {{"ResourceDescriptorHeap", "SamplerDescriptorHeap", "pack_", "unpack_"}, 6},
      {{"GetRemainingRecursionLevels"}, 8},
  };
  return all;
}

}  // namespace

Words HlslVocabulary::words(WordKind kind, const Surroundings& here) const {
  Words words = words_of_c(kind);
  switch (kind) {
    case WordKind::type: return hlsl_type_words(here);
    case WordKind::semantic: return hlsl_semantic_words(here);
    case WordKind::attribute: return hlsl_attribute_words(here);
    case WordKind::statement:
      add_words(words, "static precise typedef using");
      if (here.may_be({Stage::fragment})) add_words(words, "discard");
      break;
    case WordKind::declaration:
      add_words(
          words,
          "cbuffer tbuffer static groupshared extern inline export typedef using namespace enum class "
          "row_major column_major snorm unorm precise globallycoherent nointerpolation noperspective "
          "linear centroid sample point line triangle lineadj triangleadj vertices indices primitives payload");
      if (has_templates(here)) add_words(words, "template typename operator");
      break;
    case WordKind::value: add_words(words, "this sizeof"); break;
    default: break;
  }
  return words;
}

bool HlslVocabulary::has_templates(const Surroundings& here) const {
  return here.source->options().conventions.hlsl_version.value_or(2021) >= 2021;
}

Words HlslVocabulary::words_after(Tokens directive, const Surroundings& /*here*/) const {
  Words words;
  if (!directive[1].is("pragma")) return words;
  if (directive.size() == 2) add_words(words, "once pack_matrix warning");
  if (directive.size() == 4 && directive[2].is("pack_matrix")) add_words(words, "row_major column_major");
  return words;
}

Words HlslVocabulary::strings_of(std::string_view attribute) const {
  Words words;
  if (const Attribute* known = find_attribute(attribute); known != nullptr && !known->words.empty())
    add_words(words, known->words);
  return words;
}

std::function<bool(std::string_view)> HlslVocabulary::builtin_filter(const Surroundings& here) const {
  return [here](std::string_view name) {
    if (name == "vk") return may_be_spirv(here);
    // Without a stated shader model, a shader may be for the newest.
    const std::optional<unsigned> model = here.source->options().conventions.shader_model;
    return std::ranges::none_of(limited_builtins(), [&](const LimitedBuiltins& group) {
      const bool is_lacking =
          (model && *model < group.shader_model) ||
          (here.stage && !group.stages.empty() && !std::ranges::contains(group.stages, *here.stage));
      return is_lacking && std::ranges::any_of(group.starts, [name](std::string_view start) {
               return name.starts_with(start);
             });
    });
  };
}

bool HlslVocabulary::is_common(std::string_view word) const {
  static const std::set<std::string_view> common{
      std::from_range,
      split("float float2 float3 float4 float3x3 float4x4 int int2 uint uint2 uint3 uint4 bool half "
            "void const static return struct cbuffer true false numthreads unroll branch vk::binding "
            "vk::location "
            "SV_Position SV_Target SV_DispatchThreadID SV_VertexID TEXCOORD0 "
            "Texture2D Texture2DArray TextureCube Texture3D RWTexture2D SamplerState ConstantBuffer "
            "StructuredBuffer "
            "RWStructuredBuffer ByteAddressBuffer Sample SampleLevel Load Store GetDimensions "
            "abs asfloat asuint ceil clamp cos cross distance dot exp floor frac length lerp max min mul "
            "normalize "
            "pow reflect round rsqrt saturate sin smoothstep sqrt step transpose InterlockedAdd "
            "GroupMemoryBarrierWithGroupSync",
            ' ')};
  return common.contains(word);
}

const Vocabulary& hlsl_vocabulary() {
  static const HlslVocabulary vocabulary;
  return vocabulary;
}

}  // namespace core
