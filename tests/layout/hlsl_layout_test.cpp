// The numbers are those of DXC 1.9, or of the CHECK lines in its tests.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "tests/support/fixture.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

using core::Target;

std::string in_cbuffer(std::string_view members, Target target = Target::d3d12, std::string_view before = "") {
  return Fixture{"a.hlsl", fmt::format("{}\ncbuffer B : register(b0) {{ {} }};", before, members), on(target)}
      .offsets("B");
}

}  // namespace

TEST_CASE("members share the last register of a cbuffer array") {
  const Fixture shader{"a.hlsl", "cbuffer B : register(b0) { float a[3]; float b; float2 c; };"};
  CHECK(shader.offsets("B") == "a 0, b 36, c 40");
  CHECK(shader.strides("B") == "a 16");
  CHECK(shader.resource("B").layout->size == 48);
}

TEST_CASE("a 16-bit type is 2-aligned, and makes half 2 bytes") {
  CHECK(in_cbuffer("float16_t a; float16_t4 b; float c; float16_t3 d; float16_t e;") ==
        "a 0, b 2, c 12, d 16, e 22");
  CHECK(in_cbuffer("half a; half b;") == "a 0, b 4");
  CHECK(in_cbuffer("half a; half b; uint16_t c;") == "a 0, b 2, c 4");
}

TEST_CASE("minimum and full precision never share a register") {
  CHECK(in_cbuffer("min16float a; float3 b; min16float2 c; float3 d; float2 e; min16float4 f; min16float2 g; "
                   "min16float3 h; double i;") == "a 0, b 16, c 32, d 48, e 64, f 80, g 96, h 112, i 128");
}

TEST_CASE("members without packoffset go after the others on D3D, and in order on Vulkan") {
  const std::string_view members = "float a; float2 b : packoffset(c1.y); float3 c;";
  CHECK(in_cbuffer(members) == "a 28, b 20, c 32");
  CHECK(in_cbuffer(members, Target::vulkan) == "a 0, b 20, c 32");
}

TEST_CASE("a structured element is tight on D3D and aligned on Vulkan") {
  const std::string_view text =
      "struct S { float3 a; float3 b; float2 c; }; StructuredBuffer<S> items : register(t0);";
  CHECK(Fixture{"a.hlsl", text}.offsets("items") == "a 0, b 12, c 24");
  CHECK(Fixture{"a.hlsl", text}.resource("items").layout->size == 32);
  CHECK(Fixture{"a.hlsl", text, on(Target::vulkan)}.resource("items").layout->size == 48);
}

TEST_CASE("majorness comes from a keyword, a typedef or the pragma, and applies to arrays") {
  CHECK(in_cbuffer("row_major float3x2 m[3]; float z;") == "m 0, z 136");
  CHECK(in_cbuffer("float2x4 m; float z;") == "m 0, z 56");
  CHECK(in_cbuffer("M m; float z;", Target::d3d12, "typedef row_major float2x4 M;") == "m 0, z 32");
  CHECK(in_cbuffer("float2x4 m; column_major float2x4 n; float z;", Target::d3d12,
                   "#pragma pack_matrix(row_major)") == "m 0, n 32, z 88");
}

TEST_CASE("a matrix of one register shares it, unless it is a row in a struct") {
  CHECK(in_cbuffer("float a; float2x1 m; float z;") == "a 0, m 4, z 12");
  CHECK(in_cbuffer("float a; row_major float1x3 m;") == "a 0, m 4");
  CHECK(in_cbuffer("S s;", Target::d3d12, "struct S { float a; row_major float1x3 m; };") ==
        "s 0, s.a 0, s.m 16");
}

TEST_CASE("in a struct, -Zpr decides whether a matrix shares a register, and a pragma does not") {
  const std::string source = R"hlsl(
    struct S { float a; float1x3 b; float4 c; float d; column_major float1x3 e; float4 f; float g; float3x1 h; };
    ConstantBuffer<S> s;)hlsl";
  const Fixture by_flag{
      "a.hlsl", source, {.files = {{"shadelens.json", R"({"conventions": {"matrices": "row-major"}})"}}}};
  CHECK(by_flag.offsets("s") == "a 0, b 4, c 16, d 32, e 36, f 80, g 96, h 112");
  const Fixture by_pragma{"a.hlsl", "#pragma pack_matrix(row_major)" + source};
  CHECK(by_pragma.offsets("s") == "a 0, b 16, c 32, d 48, e 64, f 112, g 128, h 132");
}

TEST_CASE("DXC relaxes vectors on Vulkan but pads arrays") {
  CHECK(in_cbuffer("float a; float3 b; float c[2]; float d;", Target::vulkan) == "a 0, b 4, c 16, d 48");
  CHECK(in_cbuffer("float2 a; float3 b; double2 c;", Target::vulkan) == "a 0, b 16, c 32");
}

TEST_CASE("vk::offset and push constants apply only on Vulkan") {
  const std::string_view text =
      "struct P { float a[2]; [[vk::offset(32)]] float b; float c; };\n"
      "[[vk::push_constant]] ConstantBuffer<P> p : register(b3);";
  CHECK(Fixture{"a.hlsl", text, on(Target::vulkan)}.offsets("p") == "a 0, b 32, c 36");
  CHECK(Fixture{"a.hlsl", text, on(Target::vulkan)}.slots() == Strings{"p: push constants"});
  CHECK(Fixture{"a.hlsl", text, on(Target::d3d12)}.offsets("p") == "a 0, b 20, c 24");
}

TEST_CASE("bases, bit-fields, methods and static members") {
  const Fixture shader{"a.hlsl", R"(
    struct Base { float2 a; };
    struct S : Base { static const uint N = 2; uint lo : 20; uint hi : 12; uint next : 1; float b[N]; float f() { return 1; } };
    StructuredBuffer<S> items : register(t0);)"};
  CHECK(shader.offsets("items") == "a 0, lo 8, hi 8, next 12, b 16");
}

TEST_CASE("HLSL 2021 that Slang rejects keeps its layout") {
  const Fixture shader{"a.hlsl", R"(
    template <typename T, uint N = 2> struct Ring { T items[N]; uint head; };
    struct W { float3 a; float b; float2 c; void grow(float by) { c += by; } };
    cbuffer B : register(b2, space1) { float first; W w[2]; float after; };
    StructuredBuffer<Ring<float3> > rings : register(t0);)"};
  CHECK(shader.offsets("B") == "first 0, w 16, w.a 16, w.b 28, w.c 32, after 72");
  CHECK(shader.strides("B") == "w 32");
  CHECK(shader.offsets("rings") == "items 0, head 24");
  CHECK(shader.slots() == Strings{"B: b2, space1", "rings: t0"});
  CHECK(shader.findings().empty());
}

TEST_CASE("loose uniforms form the global buffer") {
  const Fixture shader{"a.hlsl", R"(
    float a; static float own; const float3 b = 1; groupshared float tile[4]; float c : register(c2);
    float4 main() : SV_Target { return a; })"};
  CHECK(shader.offsets("$Globals") == "a 36, b 48, c 32");
  CHECK(shader.slots() == Strings{"$Globals: b0 (auto)"});
}

// The offsets in these two are what DXC's own tests expect of such members.
TEST_CASE("with 16-bit types, min16float is aligned to 2 in a cbuffer and to 4 in a struct") {
  const Fixture shader{"a.hlsl",
                       "cbuffer B { float16_t3 a; min16float b; uint16_t c; }; struct S { float16_t3 d; "
                       "min16float e; uint16_t f; }; ConstantBuffer<S> s;"};
  CHECK(shader.offsets("B") == "a 0, b 6, c 8");
  CHECK(shader.offsets("s") == "d 0, e 8, f 10");
}

TEST_CASE("in DXC's DX layout for Vulkan, each column of a matrix with one row has a register") {
  const Project project{{"shadelens.json", R"({"targets": "vulkan", "conventions": {"vulkanLayout": "dx"}})"},
                        {"a.hlsl", "cbuffer B { float a; float1x2 m; float z; };"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 16 36"});
}

// DXC puts both at 32, and not at the next register.
TEST_CASE("in DXC's DX layout for Vulkan, what holds a matrix of wide vectors has no known offset") {
  const Project project{{"shadelens.json", R"({"targets": "vulkan", "conventions": {"vulkanLayout": "dx"}})"},
                        {"a.hlsl", "cbuffer B { float a; double3x3 m[2]; };"},
                        {"b.hlsl", "struct S { double3x3 m; }; cbuffer B { float a; S s; };"}};
  CHECK(project.offsets({"a.hlsl", "b.hlsl"}) == Strings{"0 null", "0 null"});
}

}  // namespace tests
