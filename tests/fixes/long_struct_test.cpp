// Padding for a long struct is planned a few members at a time.
#include <fmt/format.h>
#include <array>
#include <catch2/catch_test_macros.hpp>

#include "core/layout/layout_numbers.hpp"
#include "tests/support/dice.hpp"
#include "tests/support/fixture.hpp"

namespace tests {

// Fixture holds each layout against glslang's. No member of std430 starts before D3D would put it, so the least
// padding that makes them agree leaves every byte of std430 in place.
TEST_CASE("the least padding makes a long struct agree, in a block or inside one") {
  static constexpr std::array types{"float", "float", "vec2", "vec3", "vec4", "Part"};
  const Options options{.targets = {core::Target::vulkan, core::Target::d3d12}};
  const auto layout_in = [](const core::ShaderFacts& shader) { return shader.resources.at(0).layout.value(); };
  for (std::uint32_t seed = 0; seed < 6; ++seed) {
    Dice dice{seed};
    std::string members;
    for (std::uint32_t left = dice.between(17, 90); left > 0; --left)
      members += fmt::format("  {} m{};\n", dice.one_of(types), left);
    const bool is_nested = seed % 2 == 0;
    const std::string text = fmt::format(
        "#version 450\nstruct Part {{ float a; vec2 b; float c; }};\nstruct Long {{\n{}}};\n"
        "layout(std430, binding = 0) buffer @|B {{\n{}}} b;\nvoid main() {{}}",
        members, is_nested ? "float first; Long middle; float last;" : members);
    INFO(text);
    const Fixture shader{"a.comp", text, options};
    const Fixture fixed{"a.comp", shader.after(shader.action("Pad")), options};
    CHECK(differences(layout_in(fixed.facts()), layout_in(fixed.on_each_target().back())).empty());
    CHECK(differences(layout_in(shader.facts()), layout_in(fixed.facts())).empty());
  }
}

}  // namespace tests
