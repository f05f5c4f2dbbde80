#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "core/bindings/slot_clashes.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

Strings clashes_in(const Fixture& shader) {
  Strings all;
  const std::vector<core::Resource>& resources = shader.facts().resources;
  for (const auto& [earlier, later, index] : core::slot_clashes(shader.facts()))
    all.push_back(fmt::format("{} {} {}", resources[earlier].name, resources[later].name, index));
  return all;
}

}  // namespace

TEST_CASE("registers clash only where one entry point uses both", "[bindings]") {
  const Fixture shader{"a.hlsl",
                       R"(
    Texture2D layers[3] : register(t0);
    Texture2D mask : register(t2);
    Texture2D other : register(t1);
    Texture2D apart : register(t2, space1);
    [shader("pixel")] float4 first(uint i : I) : SV_Target {
      return layers[i][int2(0, 0)] + mask[int2(0, 0)] + apart[int2(0, 0)];
    }
    [shader("pixel")] float4 second() : SV_Target { return other[int2(0, 0)]; }
  )",
                       {.targets = {core::Target::d3d12}, .broken = true}};
  CHECK(clashes_in(shader) == Strings{"layers mask 2"});
}

// Vulkan, "DescriptorSet and Binding Assignment": variables may alias a descriptor of their type.
TEST_CASE("two views of one descriptor do not clash", "[bindings]") {
  const Fixture shader{"a.comp", R"(#version 450
    layout(binding = 0) buffer Floats { float f[]; } floats;
    layout(binding = 0) buffer Words { uint w[]; } words;
    layout(binding = 0) uniform Scale { float by; } scale;
    void main() { floats.f[0] = float(words.w[1]) * scale.by; }
  )"};
  CHECK(clashes_in(shader) == Strings{"floats scale 0", "words scale 0"});
}

}  // namespace tests
