#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <random>

#include "core/backends/spirv/reflect.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/spirv_with_lines.hpp"

namespace tests {
namespace {

/// Resources with and without bindings, among loose uniforms and parameter blocks. All are used.
std::string random_shader(std::uint32_t seed) {
  std::mt19937 random{seed};
  std::string text = "struct Pair { float4 tint; Texture2D map; }\n";
  std::string parameters;
  std::string sum = "0";
  for (std::uint32_t at = 0, count = 2 + random() % 5; at < count; ++at) {
    const std::string bound =
        random() % 2 == 0 ? fmt::format("[[vk::binding({}, {})]] ", at * 2, random() % 2) : "";
    const std::string name = fmt::format("r{}", at);
    const std::array<std::array<std::string, 2>, 6> kinds{{
        {fmt::format("uniform float4 {};", name), name},
        {fmt::format("{}Texture2D {};", bound, name), name + "[0]"},
        {fmt::format("{}Texture2D {}[3];", bound, name), name + "[1][0]"},
        {fmt::format("{}ConstantBuffer<Pair> {};", bound, name), fmt::format("{0}.tint + {0}.map[0]", name)},
        {fmt::format("ParameterBlock<Pair> {};", name), fmt::format("{0}.tint + {0}.map[0]", name)},
        {"", name + "[0]"},
    }};
    const auto& [declaration, use] = kinds.at(random() % kinds.size());
    if (declaration.empty()) parameters += fmt::format(", uniform Texture2D {}", name);
    text += declaration + "\n";
    sum += " + " + use;
  }
  return fmt::format(
      "{}[shader(\"fragment\")] float4 main(uniform float fade{}) : SV_Target {{ return fade + {}; }}", text,
      parameters, sum);
}

}  // namespace

TEST_CASE("the slots of a random Slang shader are those in its SPIR-V") {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    const std::string text = random_shader(seed);
    INFO(text);
    const Fixture shader{"a.slang", text};
    const std::vector<core::CompiledResource> emitted = core::spirv::reflect(slang_with_lines(text)).value();
    REQUIRE(emitted.size() == shader.facts().resources.size());
    for (const core::CompiledResource& theirs : emitted) {
      if (!theirs.slot.index) continue;
      const std::string name =
          theirs.name.starts_with("entryPointParams.") ? theirs.name.substr(17) : theirs.name;
      const core::Slot& ours = shader.resource(name == "globalParams" ? "$Globals" : name).slot;
      INFO(name);
      REQUIRE(std::pair{ours.space, ours.index} == std::pair{theirs.slot.space, theirs.slot.index});
    }
  }
}

TEST_CASE("on D3D, loose uniforms move no explicit register") {
  const Fixture shader{"a.slang",
                       "uniform float4 tint; cbuffer B : register(b0) { float a; } Texture2D t : register(t3);",
                       on(core::Target::d3d12)};
  CHECK(shader.slots() == Strings{"$Globals: b1 (auto)", "B: b0", "t: t3"});
}

}  // namespace tests
