// Each expected value is that of DXC 1.9. "Unknown" is expected where its two optimisers differ from ours.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using core::Target;

std::optional<bool> use_in(std::string_view statement, Target target = Target::d3d12) {
  const Fixture shader{"a.hlsl",
                       fmt::format(R"hlsl(
    StructuredBuffer<float> source;
    RWStructuredBuffer<float> sink;
    groupshared float cache[8];
    struct Pair {{ float a; float b; }};
    Pair both(float a) {{ Pair pair; pair.a = a; pair.b = source[0]; return pair; }}
    float maybe(bool on) {{ if (on) return source[0]; return 1; }}
    [numthreads(8, 1, 1)] void main(uint at : SV_GroupIndex) {{ float sum = at; {} sink[at] = sum; }})hlsl",
                                   statement),
                       on(target)};
  return shader.resource("source").used;
}

}  // namespace

TEST_CASE("a resource is used if it survives inlining and the dropping of dead code") {
  const Target target = GENERATE(Target::d3d12, Target::vulkan);
  for (const char* live : {"sum += both(at).b;", "sum += maybe(true);", "sum += maybe(at > 2);",
                           "for (int i = 0; i < 4; ++i) sum += source[i] * i;", "if (source[0] > 1) sum = 2;",
                           "for (int i = 0; i < 3; ++i) if (i != 1) sum *= 2; sum += source[0];"}) {
    CAPTURE(live);
    CHECK(use_in(live, target) == true);
  }
  for (const char* dead : {"sum += both(at).a;", "sum += maybe(false);", "sum += source[0] * 0;"}) {
    CAPTURE(dead);
    CHECK(use_in(dead, target) == false);
  }
}

TEST_CASE("use is unknown where it depends on how much the optimiser can see") {
  const char* statement = GENERATE("for (int i = 0; i < 4; ++i) if (i == 7) sum += source[i];",
                                   "if (countbits(3u) == 1) sum += source[0];", "sum = mad(source[0], 0, sum);",
                                   "sum += source[0] * step(1, 0);", "cache[at] = source[0];",
                                   "sum = dot(float2(source[0], sum), float2(0, 1));");
  CAPTURE(statement);
  CHECK(use_in(statement) == std::nullopt);
}

TEST_CASE("a dead read in an initializer list is dropped on D3D, and may be kept on Vulkan") {
  const std::string_view statement = "Pair pair = {source[0], sum}; sum += pair.b;";
  CHECK(use_in(statement, Target::d3d12) == false);
  CHECK(use_in(statement, Target::vulkan) == std::nullopt);
}

TEST_CASE("under the dx layout DXC may keep a texture buffer with a 1xN matrix that nothing reads") {
  const Fixture shader{"a.hlsl",
                       "tbuffer thin { float1x2 row; }; tbuffer plain { float2 pair; };\n"
                       "float4 main() : SV_Target { return 1; }",
                       {.targets = {Target::vulkan},
                        .files = {{"shadelens.json", R"({"conventions": {"vulkanLayout": "dx"}})"}}}};
  CHECK(shader.resource("thin").used == std::nullopt);
  CHECK(shader.resource("plain").used == false);
}

TEST_CASE("dead code takes no register, overlaps nothing and needs no root parameter") {
  const Fixture shader{"a.hlsl", R"hlsl(
    Texture2D detail : register(t3);
    Texture2D base : register(t3);
    Texture2D shadow;
    Texture2D noise;
    float4 shade(bool is_rich) {
      float4 colour = base[0] + noise[0];
      if (is_rich) colour += detail[0] + shadow[0];
      return colour;
    }
    [RootSignature("DescriptorTable(SRV(t0), SRV(t3))")] float4 main() : SV_Target { return shade(false); })hlsl"};
  CHECK(shader.slots() == Strings{"detail: t3", "base: t3", "shadow: ?", "noise: t0 (auto)"});
  CHECK(shader.findings().empty());
}

TEST_CASE("where use is known by name only, so is no register that depends on it") {
  const Fixture shader{"a.hlsl", R"hlsl(
    template <typename T> T same(T value) { return value; }
    Texture2D first; Texture2D second; Texture2D idle; SamplerState alone;
    float4 main() : SV_Target { return same(first.Sample(alone, 0)) + (same(false) ? second[0] : 0); })hlsl"};
  CHECK(shader.slots() == Strings{"first: t0 (auto)", "second: ?", "idle: ?", "alone: s0 (auto)"});
  CHECK(shader.resource("second").used == std::nullopt);
  CHECK(shader.resource("idle").used == false);
}

TEST_CASE("use is proven in HLSL that Slang knows only through our prelude") {
  const Fixture shader{"a.hlsl", R"hlsl(
    RasterizerOrderedStructuredBuffer<uint> queue : register(space1);
    sampler filter; Texture2D map; tbuffer table { float gain; };
    void main(float4 at : SV_Position) {
      queue[queue.IncrementCounter()] = uint(map.Sample(filter, at.xy).x * gain);
    })hlsl"};
  CHECK(shader.findings().empty());
  for (const core::Resource& resource : shader.facts().resources) CHECK(resource.used == true);
}

TEST_CASE("Slang's use is what survives optimisation too") {
  const Fixture shader{"a.slang", R"slang(
    Texture2D base; Texture2D detail;
    float4 shade(bool is_rich) { if (is_rich) return detail[0]; return base[0]; }
    [shader("fragment")] float4 main() : SV_Target { return shade(false); })slang"};
  CHECK(shader.resource("base").used == true);
  CHECK(shader.resource("detail").used == false);
}

}  // namespace tests
