#include <catch2/catch_test_macros.hpp>

#include "tests/support/fixture.hpp"

namespace tests {

using core::Target;

TEST_CASE("a resource array takes a range on D3D and one binding on Vulkan") {
  const std::string_view text = R"(
    Texture2D a[4] : register(t2, space1);
    Texture2D b[2] : register(t3, space1);
    Texture2D all[] : register(t0, space2);
    cbuffer C : register(b0) { float4 c; };
    SamplerState s : register(s0);
    [[vk::binding(7, 3)]] RWBuffer<uint> u : register(u1);)";
  CHECK(Fixture{"a.hlsl", text, on(Target::d3d12)}.slots() ==
        Strings{"a: t2..t5, space1", "b: t3..t4, space1", "all: t0.., space2", "C: b0", "s: s0", "u: u1"});
  CHECK(Fixture{"a.hlsl", text, on(Target::vulkan)}.slots() ==
        Strings{"a: set 1, binding 2, count 4", "b: set 1, binding 3, count 2",
                "all: set 2, binding 0, unbounded", "C: set 0, binding 0", "s: set 0, binding 0",
                "u: set 3, binding 7"});
  CHECK(Fixture{"a.hlsl", text, on(Target::metal)}.slots().front() == "a: ?");
}

TEST_CASE("DXC counts unused resources on Vulkan and drops them on D3D") {
  const std::string_view text = R"(
    Texture2D unused : register(t0);
    Texture2D fixed : register(t1);
    Texture2D one;
    Texture2D dead;
    Texture2D two[2];
    float4 main() : SV_Target {
      if (false) return dead.Load(0);
      return fixed.Load(0) + one.Load(0) + two[1].Load(0);
    })";
  CHECK(Fixture{"a.hlsl", text}.slots() ==
        Strings{"unused: t0", "fixed: t1", "one: t0 (auto)", "dead: ?", "two: t2..t3 (auto)"});
  CHECK(Fixture{"a.hlsl", text, on(Target::vulkan)}.slots() ==
        Strings{"unused: set 0, binding 0", "fixed: set 0, binding 1", "one: set 0, binding 2 (auto)",
                "dead: set 0, binding 3 (auto)", "two: set 0, binding 4, count 2 (auto)"});
}

TEST_CASE("on D3D a specialization constant is in $Globals, which then may take the first register") {
  const auto slots_reading = [](std::string_view value) {
    return Fixture{"a.hlsl",
                   "[[vk::constant_id(0)]] const int taps = 8; cbuffer B { float gain; };\n"
                   "float4 main() : SV_Target { return " +
                       std::string{value} + "; }",
                   on(Target::d3d12)}
        .slots();
  };
  CHECK(slots_reading("gain * taps") == Strings{"$Globals: b0 (auto)", "B: ?"});
  CHECK(slots_reading("gain") == Strings{"$Globals: ?", "B: b0 (auto)"});
}

TEST_CASE("the use of a specialization constant is unproven on D3D, and that of the rest is not") {
  const Fixture shader{"a.hlsl", R"hlsl([[vk::constant_id(0)]] const int taps = 8;
    Buffer<float> gain : register(t0);
    [RootSignature("")] float4 main() : SV_Target { return gain[0] * taps; })hlsl",
                       on(Target::d3d12)};
  const Strings reported = shader.reported("root-signature-mismatch");
  REQUIRE(reported.size() == 2);
  CHECK(reported[0].starts_with("info 1: main refers to '$Globals'"));
  CHECK(reported[1].starts_with("error 2: main uses 'gain'"));
}

TEST_CASE("an automatic register that differs between entry points is unknown") {
  const Fixture shader{"a.hlsl", R"(
    Texture2D height; Texture2D both;
    float4 vs() : SV_Position { return height.Load(0) + both.Load(0); }
    float4 ps() : SV_Target { return both.Load(0); })"};
  CHECK(shader.slots() == Strings{"height: t0 (auto)", "both: ?"});
}

TEST_CASE("without a compile, use is what the entry point can reach") {
  const Fixture shader{"a.hlsl", R"(
    template <typename T> T same(T value) { return value; }
    Texture2D hidden; Texture2D called;
    float4 helper() { return called.Load(0); }
    float4 main() : SV_Target { float hidden = 1; return same(helper()) * hidden; })"};
  CHECK(shader.slots() == Strings{"hidden: ?", "called: t0 (auto)"});
}

TEST_CASE("a declaration that cannot be read makes automatic bindings unknown") {
  const Options options{.targets = {Target::vulkan}, .broken = true};
  CHECK(Fixture{"a.hlsl", "DECLARE_TEXTURE(first);\nTexture2D second;", options}.slots() ==
        Strings{"second: ?"});
}

TEST_CASE("an append buffer has a counter on Vulkan, and a struct's resources take consecutive registers") {
  CHECK(Fixture{"a.hlsl", "AppendStructuredBuffer<uint> a; Texture2D t;", on(Target::vulkan)}.slots() ==
        Strings{"a: set 0, binding 0 (auto)", "a.counter: set 0, binding 1 (auto)",
                "t: set 0, binding 2 (auto)"});
  CHECK(Fixture{"a.hlsl",
                "struct M { Texture2D x[2]; SamplerState s; Texture2D y; }; M m : register(t4) : register(s1);"}
            .slots() == Strings{"m.x: t4..t5", "m.s: s1", "m.y: t6"});
}

TEST_CASE("GLSL bindings are as written, or as glslang maps and sizes them") {
  const Fixture shader{"a.frag", R"(#version 450
    #extension GL_EXT_nonuniform_qualifier : require
    layout(set = 1, binding = 2) uniform A { vec4 v; } a;
    layout(set = 1, binding = 2) uniform sampler2D same;
    layout(set = 1, binding = 3) uniform sampler2D few[];
    layout(set = 2, binding = 0) uniform sampler2D many[];
    layout(set = 2) uniform sampler2D mapped;
    uniform sampler2D unused;
    layout(push_constant) uniform P { uint page; };
    layout(location = 0) out vec4 colour;
    void main() { colour = texture(few[3], a.v.xy) + texture(many[page], a.v.xy) + texture(mapped, a.v.xy); })"};
  CHECK(shader.slots() == Strings{"a: set 1, binding 2", "same: set 1, binding 2",
                                  "few: set 1, binding 3, count 4", "many: set 2, binding 0, unbounded",
                                  "mapped: set 2, binding 1 (auto)", "unused: ?", "P: push constants"});
}

TEST_CASE("plain data in a parameter block takes its first slot") {
  const std::string_view text = "struct M { Texture2D t; SamplerState s; float4 tint; }; ParameterBlock<M> m;";
  CHECK(Fixture{"a.slang", text}.slots() ==
        Strings{"m: set 0, binding 0 (auto)", "m.t: set 0, binding 1 (auto)", "m.s: set 0, binding 2 (auto)"});
  CHECK(Fixture{"a.slang", text, on(Target::d3d12)}.slots() ==
        Strings{"m: b0 (auto)", "m.t: t0 (auto)", "m.s: s0 (auto)"});
}

TEST_CASE("Slang gathers loose uniforms, and gives nested blocks their own sets") {
  const std::string_view text = R"(
    float gain;
    Sampler2D both;
    struct Inner { Texture2D t; };
    struct Outer { float a; ParameterBlock<Inner> inner; };
    ParameterBlock<Outer> outer;
    [shader("compute")] [numthreads(1, 1, 1)] void run(uniform float x, uniform float3 y) {})";
  const Fixture shader{"a.slang", text};
  CHECK(shader.slots() == Strings{"$Globals: set 0, binding 0 (auto)", "both: set 0, binding 1 (auto)",
                                  "outer: set 1, binding 0 (auto)", "outer.inner: set 2",
                                  "outer.inner.t: set 2, binding 0 (auto)", "run: push constants"});
  CHECK(shader.offsets("run") == "x 0, y 16");
  CHECK(Fixture{"a.slang", "Sampler2D both : register(t3) : register(s1);", on(Target::d3d12)}.slots() ==
        Strings{"both: t3", "both: s1"});
}

TEST_CASE("an imported resource and an entry point's do not share a slot") {
  const Fixture shader{"a.slang",
                       "import lib;\n[shader(\"fragment\")] float4 main(uniform Texture2D own) : SV_Target { "
                       "return shared_one[0] + own[0]; }",
                       {.files = {{"lib.slang", "Texture2D shared_one;"}}}};
  CHECK(shader.slots() == Strings{"shared_one: set 0, binding 0 (auto)", "own: set 0, binding 1 (auto)"});
}

TEST_CASE("resources of one name in two namespaces are used apart") {
  const Fixture shader{"a.hlsl", R"(
    namespace A { Texture2D tex; }
    namespace B { Texture2D tex; }
    Texture2D tex;
    Texture2D last;
    float4 main() : SV_Target { return B::tex[0] + last[0]; })"};
  CHECK(shader.slots() == Strings{"A::tex: ?", "B::tex: t0 (auto)", "tex: ?", "last: t1 (auto)"});
}

TEST_CASE("Slang's automatic slots are unknown after a half-typed declaration") {
  const Fixture shader{"a.slang", "Texture2D a;\nTexture2D<float4\nTexture2D c;", {.broken = true}};
  CHECK(shader.slots() == Strings{"a: set 0, binding 0 (auto)", "c: ?"});
}

}  // namespace tests
