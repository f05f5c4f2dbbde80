#include "core/languages/hlsl/checker/foreign_names.hpp"

#include <algorithm>
#include <array>

#include "core/base/enum_names.hpp"
#include "core/base/text.hpp"

namespace core::hlsl {

std::string_view advice_for(std::string_view name) {
  using Row = std::pair<std::string_view, std::string_view>;
  static constexpr auto rows = std::to_array<Row>({
      {"mix", "'lerp'"},
      {"fract", "'frac'"},
      {"mod", "'x - y * floor(x / y)', or 'fmod', which differs below zero"},
      {"inversesqrt", "'rsqrt'"},
      {"roundEven", "'round'"},
      {"dFdx", "'ddx'"},
      {"dFdy", "'ddy'"},
      {"dFdxFine", "'ddx_fine'"},
      {"dFdyFine", "'ddy_fine'"},
      {"dFdxCoarse", "'ddx_coarse'"},
      {"dFdyCoarse", "'ddy_coarse'"},
      {"lessThan", "'a < b'"},
      {"lessThanEqual", "'a <= b'"},
      {"greaterThan", "'a > b'"},
      {"greaterThanEqual", "'a >= b'"},
      {"equal", "'a == b'"},
      {"notEqual", "'a != b'"},
      {"matrixCompMult", "'a * b'"},
      {"floatBitsToInt", "'asint'"},
      {"floatBitsToUint", "'asuint'"},
      {"intBitsToFloat", "'asfloat'"},
      {"uintBitsToFloat", "'asfloat'"},
      {"packHalf2x16", "'f32tof16'"},
      {"unpackHalf2x16", "'f16tof32'"},
      {"bitCount", "'countbits'"},
      {"bitfieldReverse", "'reversebits'"},
      {"findMSB", "'firstbithigh'"},
      {"findLSB", "'firstbitlow'"},
      {"barrier", "'GroupMemoryBarrierWithGroupSync'"},
      {"memoryBarrier", "'AllMemoryBarrier'"},
      {"memoryBarrierShared", "'GroupMemoryBarrier'"},
      {"atomicAdd", "'InterlockedAdd'"},
      {"atomicMin", "'InterlockedMin'"},
      {"atomicMax", "'InterlockedMax'"},
      {"atomicAnd", "'InterlockedAnd'"},
      {"atomicOr", "'InterlockedOr'"},
      {"atomicXor", "'InterlockedXor'"},
      {"atomicExchange", "'InterlockedExchange'"},
      {"atomicCompSwap", "'InterlockedCompareExchange'"},
      {"nonuniformEXT", "'NonUniformResourceIndex'"},
      {"texture", "'image.Sample(sampler, uv)'"},
      {"texture2D", "'image.Sample(sampler, uv)'"},
      {"textureLod", "'image.SampleLevel(sampler, uv, level)'"},
      {"textureGrad", "'image.SampleGrad(sampler, uv, dx, dy)'"},
      {"textureGather", "'image.Gather(sampler, uv)'"},
      {"texelFetch", "'image.Load(int3(position, level))'"},
      {"textureSize", "'image.GetDimensions(width, height)'"},
      {"imageSize", "'image.GetDimensions(width, height)'"},
      {"imageLoad", "'image[position]'"},
      {"imageStore", "'image[position] = value'"},
      {"vec2", "'float2'"},
      {"vec3", "'float3'"},
      {"vec4", "'float4'"},
      {"ivec2", "'int2'"},
      {"ivec3", "'int3'"},
      {"ivec4", "'int4'"},
      {"uvec2", "'uint2'"},
      {"uvec3", "'uint3'"},
      {"uvec4", "'uint4'"},
      {"bvec2", "'bool2'"},
      {"bvec3", "'bool3'"},
      {"bvec4", "'bool4'"},
      {"mat2", "'float2x2'"},
      {"mat3", "'float3x3'"},
      {"mat4", "'float4x4'"},
      {"image2D", "'RWTexture2D<float4>'"},
      {"gl_Position", "an output with the semantic SV_Position"},
      {"gl_FragCoord", "an input with the semantic SV_Position"},
      {"gl_FragColor", "an output with the semantic SV_Target"},
      {"gl_FragDepth", "an output with the semantic SV_Depth"},
      {"gl_FrontFacing", "an input with the semantic SV_IsFrontFace"},
      {"gl_VertexID", "an input with the semantic SV_VertexID"},
      {"gl_VertexIndex", "an input with the semantic SV_VertexID"},
      {"gl_InstanceID", "an input with the semantic SV_InstanceID"},
      {"gl_InstanceIndex", "an input with the semantic SV_InstanceID"},
      {"gl_GlobalInvocationID", "an input with the semantic SV_DispatchThreadID"},
      {"gl_LocalInvocationID", "an input with the semantic SV_GroupThreadID"},
      {"gl_LocalInvocationIndex", "an input with the semantic SV_GroupIndex"},
      {"gl_WorkGroupID", "an input with the semantic SV_GroupID"},
      {"static_assert", "'_Static_assert'"},
  });
  if (const auto found = std::ranges::find(rows, name, &Row::first); found != rows.end()) return found->second;
  if (!is_from_direct3d_9(name)) return {};
  if (name.starts_with("sampler")) return "a texture, such as 'Texture2D', and a 'SamplerState'";
  return name.ends_with("lod") ? "'image.SampleLevel(sampler, uv, level)'" : "'image.Sample(sampler, uv)'";
}

bool is_from_direct3d_9(std::string_view name) {
  const std::string_view prefix = name.starts_with("tex") ? "tex" : "sampler";
  if (!name.starts_with(prefix)) return false;
  name.remove_prefix(prefix.size());
  return std::ranges::any_of(names("1D", "2D", "3D", "CUBE"), [name](std::string_view shape) {
    return name.starts_with(shape) && is_one_of(name.substr(shape.size()), {"", "lod", "bias", "grad", "proj"});
  });
}

bool is_known_to_dxc(std::string_view name) {
  const bool is_of_effects =
      is_one_of(name, {"texture", "Texture", "pixelshader", "PixelShader", "vertexshader", "VertexShader",
                       "ComputeShader", "DomainShader", "GeometryShader", "HullShader", "BlendState",
                       "DepthStencilState", "DepthStencilView", "RasterizerState", "RenderTargetView"});
  const bool is_of_later_model = name.starts_with("GetGroupWave") || name.ends_with("ClusterID") ||
                                 name.ends_with("TriangleObjectPositions") ||
                                 name.starts_with("BuiltInTriangle") ||
                                 is_one_of(name, {"DebugBreak", "IsDebuggingEnabled", "CLUSTER_ID_INVALID"});
  return is_of_effects || is_of_later_model || name.starts_with("__") ||
         name.starts_with("STATE_OBJECT_FLAG") ||
         is_one_of(name, {"string", "AllocateRayQuery", "_Pragma", "decltype", "source_mark"});
}

}  // namespace core::hlsl
