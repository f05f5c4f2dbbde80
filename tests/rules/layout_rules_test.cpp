// HLSL offsets are DXC's. Fixture holds GLSL offsets against glslang's.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using core::Target;

const Options& both() {
  static const Options options{.targets = {Target::d3d12, Target::vulkan}};
  return options;
}

Fixture compute(std::string_view declarations, const Options& options = {}) {
  return {"a.comp", fmt::format("#version 450\n{}\nvoid main() {{}}", declarations), options};
}

}  // namespace

TEST_CASE("layout-differs gives the first member that moves, and the strides") {
  const std::string sparks =
      "struct Spark { float3 place;\nfloat3 drift; float2 life; }; StructuredBuffer<Spark> sparks : "
      "register(t0);";
  const Fixture shader{"a.hlsl", sparks, both()};
  CHECK(shader.reported("layout-differs") ==
        Strings{"warning 2: 'drift' is at byte 12 on d3d12 and at 16 on vulkan, and each Spark takes 32 bytes "
                "on d3d12 and 48 on vulkan. Pad the struct until they agree"});
  CHECK(shader.all_findings().at(0).targets == both().targets);
  CHECK(Fixture{"a.hlsl", sparks}.findings().empty());
  CHECK(Fixture{"a.hlsl", "[[vk::binding(0)]] Texture2D t;" + sparks}
            .reported("layout-differs")
            .at(0)
            .starts_with("info"));
  CHECK(
      Fixture{"a.hlsl", "cbuffer B : register(b0) { float edges[3]; float softness; };", both()}.reported(
          "layout-differs") ==
      Strings{
          "warning 1: 'softness' is at byte 36 on d3d12 and at 48 on vulkan. Pad the struct until they agree"});
}

TEST_CASE("layout-differs tells members without names apart") {
  CHECK(Fixture{"a.slang", "struct S { Optional<int> a; int b; }; StructuredBuffer<S> s;", both()}
            .reported("layout-differs")
            .empty());
  CHECK(Fixture{"a.hlsl",
                "struct S { uint a : 3; uint : 2; float b; uint : 2; uint c : 3; }; StructuredBuffer<S> s;",
                both()}
            .reported("layout-differs")
            .empty());
}

TEST_CASE("padding goes around a tuple, never inside it") {
  const auto fixed = [](std::string_view members) {
    const Fixture shader{"a.slang", fmt::format("struct S {{ {} }};\nStructuredBuffer<S> s;", members), both()};
    const core::Fix fix = shader.quick_fix("layout-differs").value();
    return fix.edits ? shader.after(fix) : fix.edits.error().message;
  };
  CHECK(fixed("Tuple<int, int> a; float4 b;") ==
        "struct S { Tuple<int, int> a; uint _pad0, _pad1; float4 b; };\nStructuredBuffer<S> s;");
  CHECK(fixed("Tuple<int, float4> a;") ==
        "no padding can: the targets place '_1' differently after any padding");
}

TEST_CASE("layout-differs says when no padding can help") {
  const Fixture shader{"a.hlsl", "struct S { float3 corners[2]; }; StructuredBuffer<S> s : register(t0);",
                       both()};
  CHECK(shader.reported("layout-differs").at(0).contains("No padding can"));
  CHECK(shader.quick_fix("layout-differs").value().edits.error().message ==
        "no padding can: the targets space the elements of 'corners' differently");
}

TEST_CASE("implicit-padding is off until it is asked for") {
  constexpr std::string_view block = "layout(binding = 0) uniform B { float a;\nvec4 b;\nfloat c[2]; };";
  CHECK(compute(block).findings().empty());
  CHECK(compute(block, {.enabled = {"implicit-padding"}}).reported("implicit-padding") ==
        Strings{"warning 2: 12 bytes after 'a', from 4 to 16, are padding under std140. Reorder the members, "
                "or make the padding explicit",
                "warning 4: each element of 'c' has 4 bytes and takes 16 under std140. Use elements that fill "
                "their stride"});
}

TEST_CASE("packoffset-mixed gives both of DXC's answers, and its fix keeps D3D's") {
  const Fixture shader{
      "a.hlsl",
      "cbuffer Haze : register(b0) { float density; float2 extent : packoffset(c1.y); float3 tint; };"};
  CHECK(shader.reported("packoffset-mixed") ==
        Strings{"warning 1: 'density' has no packoffset, though other members of 'Haze' do: DXC puts it at 28 "
                "for D3D and at 0 in SPIR-V. Give every member one, or none"});
  const Fixture fixed{"a.hlsl", shader.after(shader.quick_fix("packoffset-mixed"))};
  CHECK(fixed.offsets("Haze") == "density 28, extent 20, tint 32");
  CHECK(fixed.findings().empty());
}

TEST_CASE("align-ignored is for an align that glslang drops and that would have moved something") {
  CHECK(compute("layout(binding = 0) buffer B { uint a; layout(align = 64) uint b; };")
            .reported("align-ignored") ==
        Strings{"warning 2: 'b' is at 4, not 64: glslang ignores align = 64 unless the block itself says "
                "std430. Write that in its layout"});
  CHECK(compute("layout(std430, binding = 0) buffer B { uint a; layout(align = 64) uint b; };")
            .findings()
            .empty());
  CHECK(compute("layout(binding = 0) buffer B { layout(align = 64) uint b; };").findings().empty());
}

TEST_CASE("spec-constant-array is for an array that something follows") {
  const auto reported = [](std::string_view members) {
    return compute(fmt::format("layout(constant_id = 0) const uint N = 6; struct Row {{ uint cells[N]; "
                               "}};\nlayout(std430, binding = 0) buffer B {{ {} }};",
                               members))
        .reported("spec-constant-array");
  };
  CHECK(
      reported("uint lanes[N]; uint overall;") ==
      Strings{
          "warning 3: the length of 'lanes' is a specialization constant, but 'overall' stays at 24, so "
          "more than 6 elements will overlap. Make the array the last member, or give it its largest length"});
  CHECK(reported("uint lanes[N * 2]; uint overall;").size() == 1);
  CHECK(reported("Row rows[2];").at(0).contains("the stride of 'rows' stays at 24"));
  CHECK(reported("uint overall; uint lanes[N];").empty());
  CHECK(reported("uint overall; Row row;").empty());
}

TEST_CASE("offset-overlap holds on the target where the bytes meet") {
  const Fixture shader{"a.hlsl",
                       "cbuffer B : register(b0) { float a[2] : packoffset(c0); float b : packoffset(c1.y); };",
                       {.targets = both().targets, .broken = true}};
  CHECK(shader.reported("offset-overlap") ==
        Strings{"warning 1: 'b' starts at 20, inside 'a', which takes bytes 0 to 31 under std140Relaxed. Give "
                "it an offset past them"});
}

TEST_CASE("the hover of a struct that no buffer holds compares the rules") {
  const Fixture shader{"a.hlsl", "struct @|S { float a; float3 b; };"};
  CHECK(shader.hover() ==
        "No buffer here holds S. The rules differ:\n\n"
        " A   B\n"
        " 0   0  float a\n"
        "16   4  float3 b  <- first difference\n"
        "32  16  (size)\n\n"
        "A: std140, std430, metal, wgslUniform, wgslStorage\n"
        "B: scalar, hlslCbuffer, std140Relaxed, std430Relaxed, d3dStructured, c");
}

TEST_CASE("where compilers disagree about scalar layout, the file's own is followed and named") {
  const Fixture hlsl{"a.hlsl",
                     "struct T { double d; float f; }; struct S { T t; float z; }; StructuredBuffer<S> s;",
                     {.rule = "scalar"}};
  CHECK(hlsl.offsets("s") == "t 0, t.d 0, t.f 8, z 16");
  CHECK(hlsl.resource("s").layout->packing_origin.ends_with("this follows DXC"));
  const Fixture glsl = compute(
      "#extension GL_EXT_scalar_block_layout : require\nstruct T { double d; float f; }; layout(scalar, "
      "binding = 0) buffer B { T t; float z; };");
  CHECK(glsl.offsets("B") == "t 0, t.d 0, t.f 8, z 12");
  CHECK(glsl.resource("B").layout->packing_origin.ends_with("this follows glslang and Slang"));
}

TEST_CASE("a namespace inside a cbuffer adds to that cbuffer") {
  const Fixture shader{
      "a.hlsl", "cbuffer B { namespace N { float c; } float d; }\nfloat main() : SV_Target { return N::c; }"};
  CHECK(shader.offsets("B") == "N::c 0, d 4");
  CHECK(shader.resource("B").referenced == true);
}

}  // namespace tests
