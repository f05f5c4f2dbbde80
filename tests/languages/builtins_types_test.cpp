// The checker says what type each expression has, and the real compiler is asked whether that is so.
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>

#include <catch2/catch_test_macros.hpp>

#include "core/base/text.hpp"
#include "core/sema/body.hpp"
#include "core/workspace/workspace.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/support/command.hpp"

namespace tests::expression_types {
namespace {

constexpr std::string_view hlsl_declarations = R"(
struct Light { float3 color; uint flags; float weights[4]; float3 dim(float by) { return color * by; } };
struct Spot : Light { float2 cone; static int count() { return 2; } float2 twice() { return this.cone * 2; } };
struct Complex {
  float2 parts;
  Complex operator+(Complex other) { return other; }
  float operator*(float by) { return by; }
  int operator[](uint index) { return 0; }
  bool2 operator()(int a) { return a; }
};
template <typename T, int N> struct Ring { T items[N]; T first() { return items[0]; } vector<T, N> all(); };
template <typename T> T same(T value) { return value; }
template <typename To, typename From> To convert(From value) { return (To)value; }
template <typename T> T second(vector<T, 2> pair) { return pair.y; }
namespace sky { static const float3 up = 0; struct Cloud { int2 cell; }; uint pick(float a) { return 0; } }
enum Mode { quick, exact };
enum class Side : uint { front, back };
typedef uint2 Pixel;
int pick(int a) { return 0; }
float2 pick(float a) { return 0; }
uint3 pick(float3 a) { return 0; }
bool pick(Light a, int b = 0) { return true; }
cbuffer Frame { float4x4 view; float3x4 bones[2]; };
ConstantBuffer<Light> sun;
StructuredBuffer<Light> lights;
RWStructuredBuffer<uint2> pairs;
ByteAddressBuffer bytes;
Buffer<int3> texels;
Texture2D plain;
Texture2D<float> depth;
Texture2DArray<uint2> layers[3];
TextureCube<float3> cube;
Texture2DMS<float2, 4> multi;
RWTexture3D<int> volume;
SamplerState smooth;
SamplerComparisonState shadow;
)";
constexpr std::string_view hlsl_locals = R"(
bool b; int i; uint u; half h; float f; double d; uint16_t u16; int64_t i64;
bool3 b3; int2 i2; int3 i3; uint3 u3; half3 h3; float2 f2; float3 f3; float4 f4; float3x3 m3; float2x3 m23;
Light light; Spot spot; Complex z; Ring<uint, 3> ring; Pixel pixel; sky::Cloud cloud; RayQuery<0> query;
)";
constexpr std::string_view hlsl_expressions = R"(
1u; 1.0f; 1.0h; 1.0l; true; f + 1; i + 1; u + 1; h * 2.0; h3 * 0.5; i + u; i * f; h + f; f + d; u + i64; b + b;
f3 * f; f * f3; i3 + f; f4 + f3; m3 * f; m3 * m3; -u; -b; !f3; ~i2; u3 << i; i >> u; u & i; u16 + u16; i % 2;
f3 < f; i == u; b && b; b ? i : f; b ? f3 : f; (i, f2); f3 += 1; i = f; i++; --f2;
(int3)f3; (float)i; (Light)0; float4(f2, f2); uint2(1, 2); Pixel(1, 2); vector<int, 3>(1, 2, 3); (float3x3)view;
f4.x; f4.zy; f4.rgb; f2.xyxy; f.xxx; i3.zyx.y; f3[1]; m23[0]; m23[1][2]; m3._m00; m3._11_22; bones[1][2]; view[0].xy;
light.color.g; light.weights[2]; light.dim(1); spot.color; spot.dim(2).xy; spot.twice(); Spot::count();
sky::up; sky::pick(1); cloud.cell; pixel.x; Side::back; quick + 1;
pick(i); pick(f); pick(f3); pick(h); pick(light); pick(spot, 1); pick(1); pick(1.0);
z + z; z * 2; z[0]; z(1); ring.items[0]; ring.first(); ring.all(); same(f3); same(light); same<int2>(1);
convert<uint>(f); second(i2);
sin(f3); sin(h3); sin(i); abs(i2); sign(f3); min(i, u); max(f3, 0); max(h, 1.0); clamp(i3, 0, 1); lerp(f3, f3, f);
lerp(0, 1, h); pow(f2, 2); saturate(h3); step(0.5, f4); dot(f3, f3); dot(i2, i2); dot(h3, f3); cross(f3, f3);
length(h3); normalize(f2); any(f3); isnan(f2); and(b3, b3); select(b3, f3, 0); select(b3, i, i); select(b, f2, f2);
mul(view, f4); mul(f2, m23); mul(m23, f3); mul(m23, m3); mul(f3, f3); mul(f, m3); mul(f3, f); mul(h3, m3);
transpose(m23); determinant(m3); asuint(f3); asfloat(u3); asint(f); f16tof32(u3); f32tof16(f2); countbits(u3);
WaveActiveSum(i2); WaveReadLaneFirst(f4); WaveActiveBallot(b); WaveActiveAllEqual(f3); NonUniformResourceIndex(u);
sun.color; sun.dim(1); lights[0]; lights[i].weights[1]; lights.Load(0).flags; pairs[0].y; pairs.IncrementCounter();
bytes.Load(0); bytes.Load3(4); bytes.Load<float2>(8); bytes.Load<Light>(0).color; texels[0]; texels.Load(1);
plain.Sample(smooth, f2); plain[pixel]; plain.Load(i3).rg; plain.mips[0][pixel]; depth.SampleLevel(smooth, f2, 0);
depth.Gather(smooth, f2); depth.SampleCmp(shadow, f2, f); layers[1][u3]; layers[0].GatherRed(smooth, f3);
cube.Sample(smooth, f3); multi.Load(i2, 0); multi.sample[0][pixel]; volume[u3];
query.Proceed(); query.CommittedObjectToWorld3x4(); query.CandidateTriangleBarycentrics().x; RAY_FLAG_NONE | u
)";

constexpr std::string_view glsl_declarations = R"(
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
struct Light { vec3 color; uint flags; float weights[4]; };
layout(buffer_reference) buffer Node { ivec2 cell; };
layout(binding = 0) uniform Frame { mat4 view; mat4x3 bones[2]; Node root; };
layout(binding = 1) buffer Lights { uint count; Light all[]; } lights;
layout(binding = 2) uniform sampler2D plain;
layout(binding = 3) uniform usampler2DArray layers[3];
layout(binding = 4) uniform sampler2DShadow shadow;
layout(binding = 5) uniform texture2D bare;
layout(binding = 6) uniform sampler nearest;
layout(binding = 7, r32i) uniform iimage3D volume;
int pick(int a) { return 0; }
vec2 pick(float a) { return vec2(0); }
uvec3 pick(vec3 a) { return uvec3(0); }
bool pick(Light a) { return true; }
)";
constexpr std::string_view glsl_locals = R"(
bool b; int i; uint u; float16_t h; float f; double d; uint8_t u8; int64_t i64; uint64_t u64;
bvec3 b3; ivec2 i2; ivec3 i3; uvec3 u3; f16vec3 h3; vec2 f2; vec3 f3; vec4 f4; mat3 m3; mat2x3 m23; Light light;
)";
constexpr std::string_view glsl_expressions = R"(
1; 1u; 1.0; 1.0lf; 1.0hf; 1ul; true; f + 1; i + u; i * f; h * 2.0; h + h; f + d; u + i64; u8 + u8; f3 * f; i3 + f;
m3 * f; m3 * f3; m23 * f2; f3 * m23; m3 * m23; m3 + m3; -u; !b; ~i2; u3 << i; i >> u; i % 2; f3 == f3; i < u;
b && b; b ^^ b; b ? i : f; f3 += 1; i++; vec4(f2, f2); ivec3(f3); mat3(view); Light(f3, u, light.weights).color;
float[2](f, f)[0]; f4.x; f4.zy; f4.stp; f2.rgrg; f.xxx; f3[1]; m23[0]; m23[1][2]; bones[1][2]; f3.length();
light.weights.length(); light.weights[2]; lights.count; lights.all[i].color.g; lights.all.length(); root.cell;
Node(u64).cell.x; pick(i); pick(f); pick(f3); pick(u); pick(i3); pick(light); pick(1); pick(1.0);
sin(f3); sin(h3); sin(i); abs(i2); sign(f3); min(i, u); max(f3, 0); max(d, f); clamp(i3, 0, 1); mix(f3, f3, f);
mix(i3, i3, b3); pow(f, 2); step(0.5, f4); dot(f3, f3); cross(f3, f3); length(h3); any(b3); lessThan(f2, f2);
transpose(m23); outerProduct(f3, f2); inverse(m3); floatBitsToUint(f3); unpackHalf2x16(u); bitCount(u3);
subgroupAdd(i2); subgroupBroadcastFirst(f4); subgroupBallot(b); atomicAdd(lights.count, 1); nonuniformEXT(u);
texture(plain, f2); texture(layers[1], f3); texture(shadow, f3); texture(sampler2D(bare, nearest), f2).rg;
textureSize(layers[0], 0); texelFetch(plain, i2, 0); textureGather(shadow, f2, f); imageLoad(volume, i3);
imageSize(volume); imageAtomicAdd(volume, i3, 1); gl_FragCoord.xy; gl_FrontFacing; gl_SampleMaskIn[0]; gl_MaxDrawBuffers
)";

struct Typed {
  std::string_view expression;
  std::string type;
};

/// `start` ends inside the last function, after its locals. `expressions` has semicolons between them.
std::vector<Typed> our_types(std::string_view file_name, std::string_view start, std::string_view expressions) {
  const ScratchFolder folder;
  folder.write(file_name, fmt::format("{}{{ {}; }} }}\n", start, expressions));
  core::Workspace workspace;
  const auto units = workspace.read(core::Path::canonical(folder.path(file_name)), {});
  REQUIRE(units.has_value());
  const core::Declarations& source = *units->front().declarations;
  const core::Body& body = body_of(source, source.functions.back());
  const std::span<const core::SyntaxNode> statements = body.block().last_child().children();
  const std::vector<std::string_view> texts = core::split(expressions, ';');
  REQUIRE(statements.size() == texts.size());

  std::vector<Typed> types;
  for (const auto& [text, statement] : std::views::zip(texts, statements)) {
    const core::Ty& type = body.type_of(statement.child(0));
    CAPTURE(text);
    CHECK(type->is_known());
    if (type->is_known()) types.emplace_back(core::trim(text), type->lowered->name);
  }
  return types;
}

TEST_CASE("an HLSL expression has the type that DXC gives it") {
  const std::string dxc = real_dxc();
  const std::string start = fmt::format("{}template <typename T> T copy(T value);\nstatic void probe() {{{}",
                                        hlsl_declarations, hlsl_locals);
  std::string code = start;
  for (const auto& [expression, type] : our_types("a.hlsl", start, hlsl_expressions)) {
    code +=
        fmt::format("_Static_assert(std::is_same<__decltype(copy(({0}))), {1} >::value, \"{0} is no {1}\");\n",
                    expression, type);
  }
  const ScratchFolder folder;
  folder.write("a.hlsl", code + "}\n");
  const Outcome outcome = run_program(
      dxc, folder,
      {"-T", "lib_6_8", "-HV", "2021", "-enable-16bit-types", "-no-warnings", "-Fo", "a.bin", "a.hlsl"});
  INFO(outcome.error);
  CHECK(outcome.status == 0);
}

/// The type of each comma operator in a fragment shader, in glslang's words and without qualifiers.
std::vector<std::string> types_of_commas(const std::string& code) {
  glslang::InitializeProcess();
  const char* text = code.c_str();
  glslang::TShader shader{EShLangFragment};
  shader.setStrings(&text, 1);
  shader.setEnvInput(glslang::EShSourceGlsl, EShLangFragment, glslang::EShClientVulkan, 100);
  shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_3);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_6);
  const auto messages = EShMessages(EShMsgAST | EShMsgSpvRules | EShMsgVulkanRules);
  if (!shader.parse(GetDefaultResources(), 460, false, messages)) FAIL(shader.getInfoLog());

  std::vector<std::string> types;
  for (const std::string_view line : core::split(shader.getInfoDebugLog(), '\n')) {
    if (!line.contains(" Comma (")) continue;
    std::string& type = types.emplace_back();
    for (const std::string_view word : core::split(line.substr(line.rfind(" temp ") + 6), ' ')) {
      if (!core::is_one_of(word, {"highp", "mediump", "lowp"})) type += fmt::format("{} ", word);
    }
  }
  return types;
}

TEST_CASE("a GLSL expression has the type that glslang gives it") {
  const std::string start = fmt::format("#version 460{}void main() {{{}", glsl_declarations, glsl_locals);
  const std::vector<Typed> ours = our_types("a.frag", start, glsl_expressions);
  std::string code = start;
  // A comma shows its last operand's type even where that is a constant, which glslang folds away.
  for (const auto& [expression, type] : ours)
    code += fmt::format("{{ b, ({}); {} ours; b, ours; }}\n", expression, type);
  const std::vector<std::string> theirs = types_of_commas(code + "}\n");
  REQUIRE(theirs.size() == 2 * ours.size());
  for (const auto& [typed, pair] : std::views::zip(ours, theirs | std::views::chunk(2))) {
    CAPTURE(typed.expression, typed.type);
    CHECK(pair[0] == pair[1]);
  }
}

}  // namespace
}  // namespace tests::expression_types
