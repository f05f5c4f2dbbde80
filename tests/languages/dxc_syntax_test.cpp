// What DXC 1.9.2602 accepts and refuses, where Slang would say otherwise.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

bool is_refused(const std::string& text, core::Target target) {
  const Fixture shader{"a.hlsl", text, {.targets = {target}, .broken = true}};
  return !shader.reported("compile-error").empty();
}

}  // namespace

TEST_CASE("const and static may follow the type") {
  const auto [text, offsets] = GENERATE(table<std::string, std::string>({
      {"float f(uint const n) { return n; }", "z 0"},
      {"float f() { vector<float, 2> const v = 1; return (float const)v.x; }", "z 0"},
      {"float const static k = 1;", "z 0"},
      {"static uint const n = 3; float k[n];", "k 0, z 36"},
      {"uint static const n = 3; float k[n];", "k 0, z 36"},
      {"typedef float const F; F k;", "k 0, z 4"},
  }));
  INFO(text);
  CHECK(Fixture{"a.hlsl", text + "\nfloat z;"}.offsets("$Globals") == offsets);
}

TEST_CASE("what belongs to the effect framework is skipped") {
  const auto [text, offsets] = GENERATE(table<std::string, std::string>({
      {"float k < int most = 1; >;", "k 0, z 4"},
      {"float k <>;", "k 0, z 4"},
      {R"(float k[2] : K < float3 a = {1, 2, 3}; string s = "a>b"; bool c = 1 > 2; >, j < int a = 1; >;)",
       "k 0, j 20, z 24"},
      {"struct S { float a < int b = 1; >; float c; }; S k;", "k 0, k.a 0, k.c 4, z 8"},
      {R"(Texture2D t : register(t3) < string file = "grain.dds"; >;)", "z 0"},
      {"BlendState b { BlendEnable[0] = TRUE; }; RasterizerState r; texture t;", "z 0"},
      {"technique11 T < int a = 1; > { pass P {} }", "z 0"},
  }));
  INFO(text);
  CHECK(Fixture{"a.hlsl", text + "\nfloat z;"}.offsets("$Globals") == offsets);
}

TEST_CASE("effect annotations hide no error") {
  const Fixture shader{"a.hlsl", "float k < int most = 1; >;\nfloat f() { return typo; }", {.broken = true}};
  CHECK(shader.findings() == Strings{"compile-error 2"});
}

TEST_CASE("a namesake in the same statement hides no error") {
  const std::string code = GENERATE("float z = v.z;", "v.gain = gain;", "float w = w2 + s.w2;");
  INFO(code);
  CHECK(is_refused(fmt::format("struct S {{ float w2; }}; void f(float2 v, float gain, S s) {{ {} }}", code),
                   core::Target::d3d12));
}

TEST_CASE("what Slang's parser stops at is no error, in a declaration or in a body") {
  const std::string code =
      GENERATE("float4 main(center float4 p : P) : SV_Target { return p; }",
               "struct In { linear center float4 p : P; };", "float f() { return (float const)1; }",
               "struct S { float a; }; void f() { struct S s; }");
  INFO(code);
  CHECK(Fixture{"a.hlsl", code}.findings().empty());
}

TEST_CASE("the macro that rootSignatureMacro names needs no quotes") {
  const auto findings = [](std::string_view signature) {
    return Fixture{"a.hlsl",
                   fmt::format("#define SLOT b0\n#define RS {}\ncbuffer C : register(b0) {{ float4 z; }};\n"
                               "float4 main() : SV_Target {{ return z; }}",
                               signature),
                   {.files = {{"shadelens.json", R"({"rootSignatureMacro": "RS"})"}}, .broken = true}}
        .findings();
  };
  CHECK(findings("CBV(SLOT)").empty());
  CHECK(findings("\"SRV(t0),\" CBV(b0)").empty());
  CHECK(findings("RootFlags(0), CBV(b0), StaticSampler(s0, mipLODBias = -1.5f)").empty());
  CHECK(findings("CBV(b1)") == Strings{"root-signature-mismatch 3"});
}

TEST_CASE("a packoffset is an error where DXC refuses it") {
  const auto [members, on_d3d, on_vulkan] = GENERATE(table<std::string, bool, bool>({
      {"Range x : packoffset(c1);", false, false},
      {"Range x : packoffset(c1.y);", true, true},
      {"float x[1] : packoffset(c1.y);", true, true},
      {"float1x1 x : packoffset(c1.y);", true, true},
      {"float3 x : packoffset(c1.y);", false, false},
      {"float2 x : packoffset(c1.w);", true, true},
      {"float16_t4 x : packoffset(c1.y);", true, true},
      {"double x : packoffset(c1.y);", false, true},
      {"double2 x : packoffset(c1.z);", false, true},
      {"float x : packoffset(c0.x);", false, true},
      {"float x : packoffset(c0.y);", true, true},
      {"float x : packoffset(c0.y); float y;", false, true},
      {"float x[2] : packoffset(c1); float y : packoffset(c1.y);", true, true},
      {"float x[2] : packoffset(c1); float y : packoffset(c1.z);", false, true},
      {"float x : packoffset(c3); float y : packoffset(c2);", false, true},
      {"float x : packoffset(C1);", false, false},
      {"float x : packoffset(c1.X);", true, true},
      {"float x : packoffset(c1.xy);", true, true},
      {"float x : packoffset(b1);", true, true},
      {"static float x : packoffset(c1);", false, false},
  }));
  INFO(members);
  const std::string text = fmt::format(
      "struct Range {{ float low; }};\ncbuffer C : register(b0) {{ float2 a : packoffset(c0); {} }};\n"
      "float4 main() : SV_Target {{ return a.x; }}",
      members);
  CHECK(is_refused(text, core::Target::d3d12) == on_d3d);
  CHECK(is_refused(text, core::Target::vulkan) == on_vulkan);
}

TEST_CASE("a packoffset outside a cbuffer's own members is an error") {
  const std::string text = GENERATE("float a : packoffset(c0);", "struct S { float a : packoffset(c1); };",
                                    "cbuffer C : packoffset(c0) { float a; };");
  INFO(text);
  CHECK(is_refused(text, core::Target::d3d12));
}

}  // namespace tests
