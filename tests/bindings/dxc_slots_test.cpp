// Each expected slot is that of DXC 1.9.
#include <catch2/catch_test_macros.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using core::Target;

Strings slots_in(std::string_view declarations, std::string_view value, const Options& options) {
  return Fixture{"a.hlsl", fmt::format("{}\nfloat4 main() : SV_Target {{ return {}; }}", declarations, value),
                 options}
      .slots();
}

}  // namespace

TEST_CASE("on D3D resources in structs come after the plain ones, and texture buffers last") {
  CHECK(slots_in("tbuffer table { float4 row; }; struct Maps { Texture2D map; }; Maps maps; Texture2D plain;",
                 "row + maps.map[0] + plain[0]",
                 on(Target::d3d12)) == Strings{"table: t2 (auto)", "maps.map: t1 (auto)", "plain: t0 (auto)"});
  CHECK(slots_in("struct Maps { Texture2D a; Texture2D b; }; Maps maps; Texture2D plain;",
                 "maps.a[0] + maps.b[0] + plain[0]",
                 on(Target::d3d12)) == Strings{"maps.a: ?", "maps.b: ?", "plain: t0 (auto)"});
}

TEST_CASE("a register inside a cbuffer is unknown on D3D, where DXC gives it to another resource") {
  CHECK(slots_in("cbuffer A { Texture2D a : register(t4); } cbuffer B { Texture2D b; }", "a[0] + b[0]",
                 on(Target::d3d12)) == Strings{"a: ?", "A: ?", "b: ?", "B: ?"});
}

TEST_CASE("so is one that DXC may take from a loose struct") {
  CHECK(slots_in("cbuffer A { Texture2D a; } struct Maps { Texture2D map; }; Maps maps : register(t8);", "a[0]",
                 on(Target::d3d12)) == Strings{"a: ?", "A: ?", "maps.map: t8"});
}

TEST_CASE("of registers for several profiles, DXC takes the last on D3D and the first on Vulkan") {
  const std::string_view map = "Texture2D map : register(ps, t2) : register(vs, t5);";
  CHECK(slots_in(map, "map[0]", on(Target::d3d12)) == Strings{"map: t5"});
  CHECK(slots_in(map, "map[0]", on(Target::vulkan)) == Strings{"map: set 0, binding 2"});
}

TEST_CASE("a resource with an empty list of arguments is a resource") {
  CHECK(slots_in("Texture2D<> map : register(t1);", "map[0]", on(Target::d3d12)) == Strings{"map: t1"});
}

TEST_CASE("on D3D a struct of push constants is in $Globals, which takes the first register") {
  CHECK(slots_in("struct Draw { float gain; }; [[vk::push_constant]] Draw draw; cbuffer View { float zoom; };",
                 "draw.gain * zoom", on(Target::d3d12)) == Strings{"$Globals: b0 (auto)", "View: b1 (auto)"});
}

TEST_CASE("a library has no automatic registers") {
  const Fixture shader{"a.hlsl", R"hlsl(
    RWTexture2D<float> image; Buffer<float> table : register(t2);
    [shader("raygeneration")] void trace() { image[uint2(0, 0)] = table[0]; })hlsl"};
  CHECK(shader.slots() == Strings{"image: ?", "table: t2"});
}

TEST_CASE("on Vulkan an empty cbuffer takes no binding") {
  CHECK(slots_in("cbuffer Empty {} Texture2D map;", "map[0]", on(Target::vulkan)) ==
        Strings{"Empty: ?", "map: set 0, binding 0 (auto)"});
}

TEST_CASE("on Vulkan a counter that the code steps takes a binding after all that are declared") {
  const std::string_view buffers = "RWStructuredBuffer<uint> queue; Texture2D map;";
  CHECK(slots_in(buffers, "queue[queue.IncrementCounter()] + map[0]", on(Target::vulkan)) ==
        Strings{"queue: set 0, binding 0 (auto)", "queue.counter: set 0, binding 2 (auto)",
                "map: set 0, binding 1 (auto)"});
  CHECK(slots_in(buffers, "queue[0] + map[0]", on(Target::vulkan)) ==
        Strings{"queue: set 0, binding 0 (auto)", "map: set 0, binding 1 (auto)"});
}

TEST_CASE("a combined sampler has the shift of its texture") {
  CHECK(
      slots_in("[[vk::combinedImageSampler]] Texture2D map : register(t1);\n"
               "[[vk::combinedImageSampler]] SamplerState filter : register(s1);",
               "map.Sample(filter, 0)",
               {.targets = {Target::vulkan},
                .files = {{"shadelens.json", R"({"conventions": {"registerShifts": {"t": 10, "s": 20}}})"}}}) ==
      Strings{"map: set 0, binding 11", "filter: set 0, binding 11"});
}

}  // namespace tests
