// What a real DXC's refusals turn into.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/dxc/real_dxc.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// "severity rule line" for each finding of one shader.
Strings verdict_on(const std::string& dxc, const std::string& shader, const std::string& settings = "{}") {
  Strings list;
  for (const Json& each : Project{{"a.hlsl", shader}, {"shadelens.json", settings}}.lint({"--dxc", dxc}))
    list.push_back(
        fmt::format("{} {} {}", each.value("severity", ""), each.value("rule", ""), each.value("line", 0)));
  return list;
}

constexpr auto vector_condition = "float4 main(float4 c : C) : SV_Target { return c > 0 ? c : -c; }";
constexpr auto start_vertex = "float4 main(int first : SV_StartVertexLocation) : SV_Position { return first; }";
constexpr auto raw_load =
    "uint64_t address;\nfloat4 main() : SV_Target { return vk::RawBufferLoad<float4>(address); }";

}  // namespace

TEST_CASE("a rule that gives the cause of DXC's error takes its place", "[dxc]") {
  const auto [shader, expected] = GENERATE(table<std::string, Strings>({
      {"Texture2D a : register(t0);\nTexture2D b : register(t0);\n"
       "float4 main() : SV_Target { return a.Load(0) + b.Load(0); }",
       {"error binding-overlap 2"}},
      {"Texture2D a : register(t1);\n"
       "[RootSignature(\"DescriptorTable(SRV(t0))\")] float4 main() : SV_Target { return a.Load(0); }",
       {"error root-signature-mismatch 1"}},
      {"Texture2D a : register(t0);\nTexture2D b : register(t0);\nTexture2D c : register(t1);\n"
       "[RootSignature(\"DescriptorTable(SRV(t0))\")]\n"
       "float4 main() : SV_Target { return a.Load(0) + b.Load(0) + c.Load(0); }",
       {"error binding-overlap 2", "error root-signature-mismatch 3"}},
      {"groupshared float4 tile[4096];\nRWBuffer<float4> sums;\n"
       "[numthreads(8, 1, 1)] void main(uint i : SV_GroupIndex) { tile[i] = 1; sums[i] = tile[i * 3]; }",
       {"error shared-memory-overflow 1"}},
      {"cbuffer Table { float4 rows[4097]; };\nfloat4 main(uint at : AT) : SV_Target { return rows[at]; }",
       {"error buffer-overflow 1"}},
      {"RWBuffer<float> a : register(u0);\nRWBuffer<float> b : register(u0);\n"
       "[shader(\"raygeneration\")] void start() { a[0] = 1; b[0] = 2; }",
       {"error binding-overlap 2"}},
      {"RWBuffer<float4> a : register(u0);\ncbuffer Table { float4 rows[4097]; };\n"
       "[shader(\"raygeneration\")] void start() { a[0] = rows[0]; }",
       {"error buffer-overflow 2"}},
      {"const float gain = 2;\nfloat4 main() : SV_Target { return gain; }", {"warning initializer-ignored 1"}},
  }));
  const std::string dxc = real_dxc();
  CAPTURE(shader);
  CHECK(verdict_on(dxc, shader) == expected);
}

TEST_CASE("DXC's error stays when the rule for it is off", "[dxc]") {
  const std::string dxc = real_dxc();
  CHECK(verdict_on(
            dxc,
            "cbuffer Table { float4 rows[4097]; };\nfloat4 main(uint at : AT) : SV_Target { return rows[at]; }",
            R"({"rules": {"buffer-overflow": "off"}})") == Strings{"error compile-error 2"});
}

TEST_CASE("an index that varies is named as HLSL names it", "[dxc]") {
  const Project project{
      {"a.hlsl",
       "Texture2D maps[];\nfloat4 main(float4 at : SV_Position) : SV_Target { return maps[at.x].Load(0); }"}};
  const std::string dxc = real_dxc();
  CHECK_THAT(project.message({"--dxc", dxc}), ContainsSubstring("comes from SV_Position"));
}

TEST_CASE("a file does not fail for a dialect that we chose", "[dxc]") {
  const auto [shader, dialect] = GENERATE(table<std::string, std::string>({
      {vector_condition, "HLSL 2018,"},
      {"float gain;\nfloat4 main() : SV_Target { gain *= 2; return gain; }", "-Gec,"},
      {"Texture2D<float> map; SamplerComparisonState s;\n"
       "float4 main() : SV_Target { return map.SampleCmpLevel(s, 0, 0.5, 1); }",
       "shader model 6.7,"},
      {start_vertex, "shader model 6.8,"},
      {"Texture2D ResourceDescriptorHeap[4];\nfloat4 main() : SV_Target { return "
       "ResourceDescriptorHeap[0].Load(0); }",
       "shader model 6.5,"},
  }));
  const std::string dxc = real_dxc();
  const Json findings = Project{{"a.hlsl", shader}}.lint({"--dxc", dxc});
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].at("rule") == "checks-limited");
  CHECK_THAT(findings[0].value("message", ""), ContainsSubstring("is checked with " + dialect));
}

TEST_CASE("a dialect that the project states is kept, and no dialect hides a true error", "[dxc]") {
  const std::string dxc = real_dxc();
  CHECK(verdict_on(dxc, vector_condition, R"({"conventions": {"hlslVersion": 2021}})") ==
        Strings{"error compile-error 1"});
  CHECK(verdict_on(dxc, start_vertex, R"({"conventions": {"shaderModel": "6.6"}})") ==
        Strings{"error compile-error 1"});
  CHECK(verdict_on(dxc, fmt::format("{}\nfloat broken() {{ return absent_name; }}", vector_condition)) ==
        Strings{"info checks-limited 1", "error compile-error 2"});
}

TEST_CASE("a file with no entry point is not refused for that on Vulkan", "[dxc]") {
  const std::string dxc = real_dxc();
  CHECK(verdict_on(dxc, "float twice(float x) { return x + x; }", R"({"targets": ["vulkan"]})").empty());
  CHECK(verdict_on(dxc, "float twice() { return absent_name; }", R"({"targets": ["vulkan"]})") ==
        Strings{"error compile-error 1"});
}

TEST_CASE("code for Vulkan does not fail on a D3D target that was only guessed", "[dxc]") {
  const std::string dxc = real_dxc();
  const std::string attributes =
      "[[vk::binding(0, 1)]] Texture2D map;\n[[vk::constant_id(0)]] const int taps = 3;\n"
      "[[vk::location(0)]] float4 main() : SV_Target { return map.Load(taps); }";
  CHECK(verdict_on(dxc, attributes).empty());
  CHECK(verdict_on(dxc, attributes, R"({"targets": ["d3d12"]})").empty());
  CHECK(verdict_on(dxc, raw_load) == Strings{"info checks-limited 2"});
  CHECK(verdict_on(dxc,
                   "[[vk::binding(0)]] Texture2D a[];\n[[vk::binding(1)]] Texture2D b[];\n"
                   "float4 main() : SV_Target { return a[0].Load(0) + b[0].Load(0); }") ==
        Strings{"info checks-limited 3"});
  CHECK(verdict_on(dxc, "[[vk::location(0)]] float4 main() : SV_Target {\nprintf(\"a\"); return 0; }") ==
        Strings{"info checks-limited 2"});
  const std::string signed_layer =
      "struct Out { [[vk::location(0)]] float4 at : AT; int layer : SV_RenderTargetArrayIndex; };\n"
      "[maxvertexcount(1)] void main(point float4 at[1] : AT, inout PointStream<Out> s) { s.Append((Out)0); }";
  CHECK(verdict_on(dxc, signed_layer) == Strings{"info checks-limited 2"});
  CHECK(verdict_on(dxc, signed_layer, R"({"targets": ["d3d12"]})") == Strings{"error compile-error 2"});
  CHECK(verdict_on(dxc, raw_load, R"({"targets": ["d3d12"]})").at(0) == "error compile-error 2");
}

}  // namespace tests
