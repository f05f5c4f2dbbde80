// shadelens without a DXC, against a real one. To try thousands of shaders:
//   ./dev corpus --against-dxc --random 5000 FOLDER
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_container_properties.hpp>

#include "core/backends/in_process.hpp"
#include "core/base/text.hpp"
#include "tests/dxc/comparison.hpp"
#include "tests/dxc/random_shader.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {
namespace {

using Catch::Matchers::IsEmpty;

DxcComparison compare_file(const std::string& path, core::Target target) {
  static core::InProcessCompiler compiler;
  core::Workspace workspace;
  return compare_with_dxc(real_dxc(), core::Path::verbatim(path), {.settings = {.targets = {target}}},
                          workspace, compiler);
}

std::vector<DxcAnswer> dxc_answers_for(const std::string& source, core::Target target) {
  const ScratchFolder folder;
  folder.write("a.hlsl", source);
  const core::UserSettings user{.settings = {.targets = {target}, .programs = {.dxc = real_dxc()}}};
  return ask_dxc(core::Workspace{}
                     .read(core::Path::verbatim(folder.path("a.hlsl")), user)
                     .value()
                     .front()
                     .request.value())
      .value();
}

void check_random_shaders(core::Target target) {
  constexpr std::uint32_t shaders = 30;
  const ScratchFolder folder;
  DxcComparison all;
  for (std::uint32_t seed = 0; seed < shaders; ++seed) {
    const DxcComparison one = compare_file(write_random_shader(seed, folder.path()), target);
    const RandomShader shader = random_shader(seed);
    INFO("seed " << seed << ", with " << shader.settings << "\n" << shader.source);
    CHECK_THAT(one.left_out, IsEmpty());
    CHECK_THAT(one.differences, IsEmpty());
    all.add(one, "");
  }
  CHECK(all.units == shaders);
  INFO(core::join(all.unknowns, "\n"));
  // Neither comparing nothing nor answering "unknown" may pass.
  for (const Tally& tally : all.tallies) CHECK(tally.unknown * 50 < tally.same);
}

}  // namespace

TEST_CASE("random shaders have DXC's offsets, slots and use on D3D12", "[dxc][random][long]") {
  check_random_shaders(core::Target::d3d12);
}

TEST_CASE("random shaders have DXC's offsets, slots and use on Vulkan", "[dxc][random][long]") {
  check_random_shaders(core::Target::vulkan);
}

TEST_CASE("a comparison with DXC notices each kind of difference", "[dxc]") {
  const Fixture ours{"a.hlsl", R"hlsl(
    struct Inner { float x; float y; };
    struct Item { float a; Inner inner; };
    StructuredBuffer<Item> items : register(t1);
    Buffer<float> extra[2] : register(t4);
    float4 main() : SV_Target { return items[0].a + extra[1][0]; })hlsl",
                     on(GENERATE(core::Target::d3d12, core::Target::vulkan))};
  const bool is_d3d = ours.facts().target == core::Target::d3d12;
  const auto theirs = dxc_answers_for(R"hlsl(
    struct Inner { float x; float added; float y; };
    struct Item { float a; Inner inner; };
    StructuredBuffer<Item> items : register(t1, space3);
    Buffer<float> other : register(t9);
    float4 main() : SV_Target { return items[0].a + other[0]; })hlsl",
                                      ours.facts().target);
  CHECK(compare_with_answers(ours.facts(), theirs).differences ==
        Strings{is_d3d ? "the slot of items is t1, space 0, count 1, and in DXC t1, space 3, count 1"
                       : "the slot of items is binding 1, set 0, count 1, and in DXC binding 1, set 3, count 1",
                "the size of items is 12, and in DXC 16", "items.inner.added is missing, and in DXC present",
                "the offset of items.inner.y is 4, and in DXC 8", "other is missing, and in DXC present",
                "the use of extra is true, and in DXC false"});
}

TEST_CASE("bases, bit-fields, namesakes and several entry points are no difference from DXC", "[dxc]") {
  const ScratchFolder folder;
  folder.write("a.hlsl", R"hlsl(
    struct Base { float q; };
    struct Lamp : Base { float3 place; uint low : 3; uint high : 5; float lamp; };
    ConstantBuffer<Lamp> lamp;
    cbuffer scene { Lamp scene; }
    namespace A { Buffer<float> table : register(t1); }
    namespace B { Buffer<float> table : register(t2); }
    [shader("vertex")] float4 vs() : SV_Position { return lamp.q + A::table[0]; }
    [shader("pixel")] float4 ps() : SV_Target { return scene.q + B::table[0]; })hlsl");
  const DxcComparison all =
      compare_file(folder.path("a.hlsl"), GENERATE(core::Target::d3d12, core::Target::vulkan));
  CHECK_THAT(all.left_out, IsEmpty());
  CHECK_THAT(all.differences, IsEmpty());
  CHECK(all.of(Topic::offset).same >= 6);
  CHECK(all.of(Topic::use).same == 6);
}

}  // namespace tests
