#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// `lights` is at 16 in Camera with stride 32, and `camera` at 16 in Frame.
std::string hover_in(std::string_view code, const std::string& name = "a.hlsl") {
  return Fixture{name,
                 fmt::format(R"(
    struct Light {{ float power; float2 cone; float3 colour; }};
    struct Camera {{ float exposure; Light lights[4]; }};
    cbuffer Frame : register(b0) {{ float time; Camera camera; }};
    struct Item {{ float a; float3 b; }};
    StructuredBuffer<Item> items : register(t1);
    Camera GetCamera() {{ return camera; }}
    #define SUN camera.lights[1]
    #define TWICE(x) (2 * (x))
    {})",
                             code),
                 {.targets = {core::Target::d3d12}, .broken = true}}
      .hover();
}

}  // namespace

TEST_CASE("a member's hover gives its numbers, its rule and its target") {
  const Fixture shader{"a.vert", R"(#version 450
    layout(std140, binding = 0) uniform Skin { float scale; mat3 @|bones[2]; float last; };
    void main() {})"};
  CHECK(shader.hover() ==
        "mat3[2] bones\n\n"
        "offset 16, size 96, alignment 16, array stride 48, matrix stride 16 (column-major), no padding after "
        "it\n\n"
        "From the start of Skin. Rule: std140 on vulkan (from its layout qualifiers).");
}

TEST_CASE("a use gives the offset of that very element") {
  const std::string name = GENERATE("a.hlsl", "a.slang");
  const auto check = [&](std::string_view code, const std::string& expected) {
    INFO(name << ": " << code);
    CHECK_THAT(hover_in(code, name), ContainsSubstring(expected));
  };
  check("float3 f() { return GetCamera().lights[2].@|colour; }", "offset 112, size 12");
  check("float3 f() { return SUN.@|colour; }", "offset 80,");
  check("float3 f() { return @|SUN.colour; }", "Light[4] camera.lights");
  check("float f() { return TWICE((camera).@|exposure); }", "offset 16,");
  check("float f(int i) { return camera.lights[i + 1].@|power; }", "offset 32 + 32 × (i + 1),");
  check("float f() { const int last = 3; return camera.lights[last].@|power; }", "offset 128,");
  check("float f() { return camera.lights[9].@|power; }", "the index 9 is out of range");
  check("float3 f() { return items[2].@|b; }", "offset 36,");
  check("float3 f(Light light) { return light.@|colour; }", "offset 16,");
  check("float2 f() { Camera copy = camera; return copy.lights[1].@|cone; }", "offset 52,");
  check("float f(StructuredBuffer<Item> some) { return some[0].@|b.x; }", "offset 4,");
  check("float f() { { float time; } for (float time = 0;;) {} return @|time; }", "offset 0,");
  check("float f() {\n  if (camera.@|exposure >\n}", "offset 16,");
  check("float f() { return @|items[0].a; }", "d3d12: t1");
  check("float f() { @|Light light; }", "(padding)");
}

TEST_CASE("a name that does not resolve, or is in no buffer, has no hover") {
  CHECK(hover_in("float f() { float time = 1; return @|time; }").empty());
  CHECK(hover_in("float f(float time) { return @|time; }").empty());
  CHECK(hover_in("float f() { Unknown camera; return camera.@|exposure; }").empty());
  CHECK(hover_in("float f() { return nothing.@|exposure; }").empty());
  CHECK(hover_in("float f() { return camera.@|missing; }").empty());
  CHECK(hover_in("float f() { return camera.lights[0].colour.@|x; }").empty());
  CHECK(hover_in("struct Other { float @|time; };").starts_with("No buffer here holds Other"));
  CHECK(hover_in("struct Other { float time; float f() { return @|time; } };").empty());
  CHECK(hover_in("// @|camera").empty());
}

TEST_CASE("a block's hover has its slot on each target and its table with the holes") {
  const Fixture shader{"a.hlsl", "[[vk::binding(3)]] cbuffer @|B : register(b1) { float a; float2 b[2]; };"};
  CHECK_THAT(shader.hover(), ContainsSubstring("d3d12: b1") && ContainsSubstring("vulkan: set 0, binding 3"));
  CHECK_THAT(shader.hover(), ContainsSubstring("offset  size  member\n"
                                               "     0     4  float a\n"
                                               "     4    12  (padding)\n"
                                               "    16    24  float2[2] b  stride 16"));
}

TEST_CASE("hovers follow GLSL instances, buffer references and parameter blocks") {
  const Fixture glsl{"a.comp", R"(#version 460
    #extension GL_EXT_buffer_reference : require
    layout(buffer_reference) buffer Mesh { uint count; vec4 points[]; };
    layout(binding = 0) uniform Scene { float time; Mesh mesh; } scenes[2];
    void main() { scenes[1].@|mesh.@|points[0].x = 1; })"};
  CHECK_THAT(glsl.hover(0), ContainsSubstring("offset 8, size 8"));
  CHECK_THAT(glsl.hover(1),
             ContainsSubstring("offset 16, sized at run time") && ContainsSubstring("start of Mesh"));

  const Fixture slang{"a.slang", R"(
    struct M { Texture2D t; float a; float3 tint; }; ParameterBlock<M> m;
    [shader("fragment")] float4 f(uniform float x, uniform float y) : SV_Target { return m.@|t.Load(0) * m.@|tint.x * @|y; })"};
  CHECK_THAT(slang.hover(0), ContainsSubstring("set 0, binding 1"));
  CHECK_THAT(slang.hover(1), ContainsSubstring("offset 16, size 12"));
  CHECK_THAT(slang.hover(2), ContainsSubstring("offset 4, size 4"));
}

TEST_CASE("hints follow members, blocks and resources") {
  const Fixture shader{"a.comp", R"(#version 450
    struct Idle { float unused; };
    layout(std430, set = 1, binding = 2) buffer B {
      float a;
      vec3 b[];
    } b;
    layout(binding = 0) uniform sampler2D maps[4];
    void main() {})"};
  CHECK(shader.hints() == Strings{"4: offset 0, size 4, padding 12", "5: offset 16, stride 16",
                                  "6: size 16 + 16 per element, std430", "6: set 1, binding 2",
                                  "7: set 0, binding 0, count 4"});
}

TEST_CASE("hints fold what agrees, and name what a macro declares") {
  const Fixture shader{"a.hlsl", R"(#define PAIR(n) float n##Min; float n##Max;
    [[vk::binding(3)]] cbuffer B : register(b1) {
      float a[2];
      PAIR(depth)
    };)"};
  CHECK(shader.hints() ==
        Strings{"2: b1 | set 0, binding 3",
                "3: offset 0, size 20, stride 16 (hlslCbuffer) | offset 0, size 32, stride 16 (std140Relaxed)",
                "4: depthMin: offset 20, size 4 (hlslCbuffer) | offset 32, size 4 (std140Relaxed)",
                "4: depthMax: offset 24, size 4 (hlslCbuffer) | offset 36, size 4 (std140Relaxed)",
                "5: size 28, hlslCbuffer | size 40, std140Relaxed"});
}

TEST_CASE("a name means what its scope says") {
  const Fixture hlsl{"a.hlsl", R"(
    cbuffer B : register(b0) { float a; float i; };
    void f(float a) {
      a = ::@|a;
      for (int i = 0; i < 2; ++i) if (a > 0) a = 1; else a = @|i;
    })"};
  CHECK(hlsl.hover(0).contains("offset 0"));
  CHECK(hlsl.hover(1).empty());
  CHECK(Fixture{"a.slang", "cbuffer B { float a; }\nvoid f() { let twice = (float a) => 2 * @|a; }"}
            .hover()
            .empty());
}

}  // namespace tests
