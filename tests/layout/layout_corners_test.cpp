// Every number here is from DXC 1.9.2602, from glslang's reflection, or from the SPIR-V of Slang 2026.12.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/fixture.hpp"

namespace tests {
namespace {

std::string resource_structs() {
  return "struct Layer { Texture2D image; }; struct Empty {}; struct Mixed { Texture2D image; float h; };\n";
}

std::string last_of(const std::string& offsets) { return offsets.substr(offsets.rfind(", ") + 2); }

}  // namespace

TEST_CASE("in a struct, what has no bytes still starts a register, unless it is a plain resource") {
  const auto [member, in_struct, in_cbuffer] = GENERATE(table<std::string, std::string, std::string>({
      {"Layer m;", "z 16", "z 4"},
      {"Layer m[2];", "z 16", "z 4"},
      {"Texture2D m;", "z 4", "z 4"},
      {"Texture2D m[2];", "z 16", "z 4"},
      {"SamplerState m;", "z 4", "z 4"},
      {"Empty m;", "z 16", "z 4"},
      {"Empty m[2];", "z 16", "z 4"},
      {"Mixed m;", "z 20", "z 20"},
      {"StructuredBuffer<float3> m;", "z ?", "z ?"},
  }));
  INFO(member);
  const std::string body = fmt::format("{{ float a; {} float z; }};", member);
  CHECK(last_of(Fixture{"a.hlsl", resource_structs() + "struct P " + body + "ConstantBuffer<P> p;"}.offsets(
            "p")) == in_struct);
  CHECK(last_of(Fixture{"a.hlsl", resource_structs() + "cbuffer C " + body}.offsets("C")) == in_cbuffer);
}

TEST_CASE("a struct that ends in a struct of resources fills its last register") {
  const Fixture shader{"a.hlsl",
                       resource_structs() + "struct P { float a; Layer m; }; cbuffer C { P p; float z; };"};
  CHECK(shader.offsets("C") == "p 0, p.a 0, z 16");
}

TEST_CASE("on D3D any register of a loose constant is its offset, and in SPIR-V only a c register") {
  const auto [globals, on_d3d, on_vulkan] = GENERATE(table<std::string, std::string, std::string>({
      {"float a; bool b : register(b3); int i : register(i1); float z;", "a 52, b 48, i 16, z 56",
       "a 0, b 4, i 8, z 12"},
      {"float a : register(c2) : register(b4); float z : register(ps, c7) : register(vs, c9);", "a 64, z 144",
       "a 32, z 112"},
      {"float a; Layer m : register(t3); float z;", "a 48, z 52", "a 0, z 4"},
      {"float a; Layer m; float z;", "a 0, z 4", "a 0, z 4"},
  }));
  INFO(globals);
  CHECK(Fixture{"a.hlsl", resource_structs() + globals}.offsets("$Globals") == on_d3d);
  CHECK(Fixture{"a.hlsl", resource_structs() + globals, on(core::Target::vulkan)}.offsets("$Globals") ==
        on_vulkan);
}

TEST_CASE("in DXC's SPIR-V every enumeration is an int") {
  const auto [base, members, on_d3d, on_vulkan] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"uint", "Shape s : 4; uint n : 12;", "z 4", "z 8"},
          {"uint", "Shape s : 4; int n : 12;", "z 4", "z 4"},
          {"uint", "uint n : 12; Shape s : 4; Shape t : 4;", "z 4", "z 8"},
          {"uint16_t", "Shape s : 4; int n : 12;", "z 8", "z 4"},
          {"uint16_t", "Shape s; uint16_t n;", "z 4", "z 8"},
          {"uint64_t", "Shape s; uint16_t n;", "z 12", "z 8"},
      }));
  const std::string text = fmt::format(
      "enum class Shape : {} {{ box }}; struct S {{ {} float z; }}; StructuredBuffer<S> b;", base, members);
  INFO(text);
  CHECK(last_of(Fixture{"a.hlsl", text}.offsets("b")) == on_d3d);
  CHECK(last_of(Fixture{"a.hlsl", text, on(core::Target::vulkan)}.offsets("b")) == on_vulkan);
}

TEST_CASE("a struct whose bit-fields DXC places and sizes by different rules has no size in SPIR-V") {
  const auto size_with = [](std::string_view members) {
    const std::string text = fmt::format(
        "enum Side {{ left }}; typedef uint Bits; struct S {{ {} float z; }}; StructuredBuffer<S> b;", members);
    return Fixture{"a.hlsl", text, on(core::Target::vulkan)}.resource("b").layout->size;
  };
  // DXC puts z at 4 in each, and gives the last two a stride of 12.
  CHECK(size_with("Side a : 2; Side b : 2;") == 8);
  CHECK(size_with("int a : 2; Side b : 2;") == std::nullopt);
  CHECK(size_with("uint a : 2; Bits b : 2;") == std::nullopt);
}

TEST_CASE("a sampler or an image in an OpenGL block is a handle of 8 bytes") {
  const Fixture shader{"a.frag", R"(#version 450
    #extension GL_ARB_bindless_texture : require
    struct Map { float scale; sampler2D image; };
    layout(std140, binding = 0) uniform U { float a; sampler2D one; samplerCube two[2]; Map map; float z; };
    layout(std430, binding = 1) buffer B { float b; layout(rgba8) image2D canvas; sampler2D all[]; };
    void main() {})"};
  CHECK(shader.offsets("U") == "a 0, one 8, two 16, map 48, map.scale 48, map.image 56, z 64");
  CHECK(shader.offsets("B") == "b 0, canvas 8, all 16");
  CHECK(shader.strides("B") == "all 8");
}

TEST_CASE("a Slang pointer's layout argument decides the rule of what it points to") {
  const auto [pointer, offsets] = GENERATE(table<std::string, std::string>({
      {"S*", "at 0, glow 8, k 20, b 28, c 32"},
      {"Ptr<S, Access.Read, AddressSpace.Device, Std430DataLayout>", "at 0, glow 16, k 28, b 36, c 40"},
      {"LayoutPtr<S, Std140DataLayout>", "at 0, glow 16, k 32, b 64, c 68"},
      {"LayoutPtr<S, Tight>", "at 0, glow 8, k 20, b 28, c 29"},
  }));
  INFO(pointer);
  const Fixture shader{"a.slang", fmt::format(R"(typealias Tight = CDataLayout;
    struct S {{ float2 at; float3 glow; float k[2]; bool b; bool c; }}
    struct Args {{ {} s; }}
    [vk::push_constant] Args args;)",
                                              pointer)};
  CHECK(shader.offsets("S") == offsets);
}

TEST_CASE("a layout flag wins over the argument of a Slang pointer, and not over that of a buffer") {
  const Fixture shader{"a.slang",
                       R"(typealias Wide = Std430DataLayout;
    struct S { float2 at; float3 glow; bool b; bool c; }
    struct Args { LayoutPtr<S, Wide> s; }
    [vk::push_constant] Args args;
    struct Item { float2 at; float3 glow; bool b; bool c; }
    StructuredBuffer<Item, Wide> items;)",
                       {.files = {{"shadelens.json", R"({"conventions": {"vulkanLayout": "c"}})"}}}};
  CHECK(shader.offsets("S") == "at 0, glow 8, b 20, c 21");
  CHECK(shader.offsets("items") == "at 0, glow 16, b 28, c 32");
}

}  // namespace tests
