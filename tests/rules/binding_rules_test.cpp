#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "server/render/usage_text.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

using core::Target;

Fixture fragment(std::string_view text, const Options& options = {}) {
  return {"a.frag",
          fmt::format("#version 460\n#extension GL_EXT_nonuniform_qualifier : require\n"
                      "layout(location = 0) in vec2 uv; layout(location = 0) out vec4 shade;\n{}",
                      text),
          options};
}

std::string ranges(const Fixture& shader, std::size_t entry = 0) {
  return server::ranges_text(shader.facts().uses.at(entry));
}

}  // namespace

TEST_CASE("used registers merge in any order, an unused one splits them, and an unbounded array has no end") {
  const std::string name = GENERATE("a.hlsl", "a.slang");
  const Fixture shader{name, R"(
    Texture2D noise : register(t5);
    Texture2D cascades[3] : register(t1);
    Texture2D forgotten : register(t4);
    Texture2D dead : register(t6);
    Texture2D albedo : register(t0);
    Texture2D library[] : register(t0, space2);
    SamplerState wrap : register(s0);
    cbuffer Pick : register(b3) { uint page; };
    float4 main(float2 uv : UV) : SV_Target {
      if (false) return dead[0];
      return albedo.Sample(wrap, uv) + cascades[1][0] + noise[0] + library[page][0];
    })",
                       on(Target::d3d12)};
  CHECK(ranges(shader) == "b3 · t0..t3, t5 · t0.. space2 · s0");
  CHECK(shader.reported("unused-resource") ==
        Strings{"hint 4: no entry point uses 'forgotten'. Remove it, unless another stage shares it",
                "hint 5: 'dead' is used only in code that the compiler drops. Remove it, or check that code"});
}

TEST_CASE("each entry point has its own ranges, and on Vulkan an array takes one slot") {
  const Fixture shader{"a.slang", R"(
    struct Material { float4 tint; Texture2D albedo; Texture2D spare; }
    Texture2D layers[4];
    uniform float scale;
    ParameterBlock<Material> material;
    [shader("vertex")] float4 place() : SV_Position { return scale; }
    [shader("fragment")] float4 paint(uniform Texture2D own) : SV_Target { return layers[1][0] + own[0] + material.albedo[0] * material.tint; })"};
  CHECK(ranges(shader, 0) == "set 0: 0");
  CHECK(ranges(shader, 1) == "set 0: 1..2 · set 1: 0..1");
}

TEST_CASE("without compiled code, ranges come from names and say so") {
  const Fixture shader{"a.hlsl",
                       "template <class T> T same(T v) { return v; }\nTexture2D a : register(t0); Texture2D b "
                       ": register(t0); Texture2D c : register(t1);\n"
                       "float4 main() : SV_Target { return max(a.Load(0), b.Load(0)); }"};
  CHECK(ranges(shader) == "at most t0");
  CHECK(shader.reported("binding-overlap") ==
        Strings{"info 2: 'b' and 'a' both have t0, and main refers to both. Move one to a free slot"});
}

TEST_CASE("two definitions of an entry point are not one shader that uses the resources of both") {
  const std::string buffers =
      "#version 450\nlayout(binding = 0) uniform A { float a; };\nlayout(binding = 0) buffer B { float b; };\n";
  CHECK(Fixture{"a.comp", buffers + "void main() { b = a; }"}.reported("binding-overlap").size() == 1);
  const Fixture twice{"a.comp", buffers + "void main() { a; }\nvoid main() { b = 1; }", {.broken = true}};
  CHECK(twice.reported("binding-overlap").empty());
}

TEST_CASE("binding-overlap needs one entry point to use both, and its fix finds a free run") {
  const auto shader = [](std::string_view value) {
    return Fixture{
        "a.hlsl",
        fmt::format("Texture2D decals[4] : register(t2, space1); Texture2D taken : register(t7, space1);\n"
                    "Texture2D stencils[2] : register(t3, space1);\nfloat4 main() : SV_Target {{ return {}; }}",
                    value)};
  };
  CHECK(shader("decals[3][0]").reported("binding-overlap").empty());
  const Fixture both = shader("decals[3][0] * stencils[1][0]");
  CHECK(both.reported("binding-overlap") == Strings{"error 2: 'stencils' and 'decals' both have t3, space1, "
                                                    "and main uses both. Move one to a free slot"});
  CHECK(both.after(both.quick_fix("binding-overlap")).contains("stencils[2] : register(t8, space1)"));
}

TEST_CASE("on Vulkan, only descriptors of different types may not share a binding") {
  const std::string classes =
      "cbuffer Wash : register(b0) { float4 colour; };\nTexture2D paper : register(t0); SamplerState s : "
      "register(s0);\n"
      "float4 main() : SV_Target { return paper.Sample(s, 0) * colour; }";
  CHECK(Fixture{"a.hlsl", classes}.findings().empty());
  CHECK(Fixture{"a.hlsl", classes, on(Target::vulkan)}.findings() ==
        Strings{"binding-overlap 2", "binding-overlap 2"});
  CHECK(fragment("layout(binding = 0) buffer A { uint a[]; }; layout(binding = 0) buffer B { vec4 b[]; }; void "
                 "main() { shade = b[a[0]]; }")
            .findings()
            .empty());

  const Fixture clash = fragment(
      "layout(set = 1, binding = 2) uniform G { vec4 g; };\nlayout(set = 1, binding = 2) uniform sampler2D "
      "halo;\nvoid main() { shade = texture(halo, uv) * g; }");
  CHECK(
      clash.reported("binding-overlap") ==
      Strings{
          "warning 5: 'halo' and 'G' both have set 1, binding 2, and main uses both. Move one to a free slot"});
  CHECK(Fixture{"a.frag", clash.after(clash.quick_fix("binding-overlap"))}.slots().back() ==
        "halo: set 1, binding 3");
}

TEST_CASE("binding-gap is off until it is asked for") {
  constexpr std::string_view text =
      "layout(set = 1, binding = 0) uniform sampler2D a[9]; layout(set = 1, binding = 3) uniform sampler2D b; "
      "void main() {}";
  CHECK(fragment(text).findings().empty());
  CHECK(fragment(text, {.enabled = {"binding-gap"}}).reported("binding-gap") ==
        Strings{"warning 4: nothing has binding 1..2 in set 1, before 'b'. Number the resources without gaps"});
}

TEST_CASE("an unsized array that only constants index is shrunk") {
  const Fixture shader = fragment(
      "layout(binding = 0) uniform sampler2D swatches[];\nlayout(binding = 1) uniform sampler2D pages[]; "
      "layout(push_constant) uniform P { uint page; };\n"
      "void main() { shade = texture(swatches[3], uv) * texture(pages[page], uv); }");
  CHECK(shader.findings() == Strings{"descriptor-array-shrunk 4"});
  CHECK(shader.slots().front() == "swatches: set 0, binding 0, count 4");
}

TEST_CASE("nonuniform-missing is on the index that varies and is not marked") {
  const Fixture shader = fragment(
      R"(layout(binding = 0) uniform sampler2D tiles[8]; layout(push_constant) uniform P { uint slot; };
    void main() {
      uint stripe = uint(uv.y * 8.0);
      shade = texture(tiles[@[stripe + 1@]], uv) + texture(tiles[0], uv);
      shade += texture(tiles[nonuniformEXT(stripe)], uv) + texture(tiles[slot], uv);
    })");
  CHECK(shader.reported("nonuniform-missing").at(0).starts_with("warning 7"));
  CHECK(shader.findings_are_at_marks());
  CHECK(fragment("layout(binding = 0) uniform sampler2D t[8]; layout(location = 1) flat in uint id; void "
                 "main() { shade = texture(t[id], uv); }")
            .reported("nonuniform-missing")
            .at(0)
            .starts_with("info"));
}

TEST_CASE("the fix for nonuniform-missing compiles and cures it") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"a.frag",
       "#version 450\nlayout(binding = 0) uniform sampler2D t[8]; layout(location = 0) out vec4 c;\nvoid "
       "main() { c = texture(t[int(gl_FragCoord.x)], vec2(0)); }"},
      {"a.hlsl",
       "Texture2D t[8] : register(t0);\nfloat4 main(float4 p : SV_Position) : SV_Target { return "
       "t[uint(p.x)].Load(0); }"},
      {"a.slang",
       "Texture2D t[8];\n[shader(\"fragment\")] float4 main(float4 p : SV_Position) : SV_Target { return "
       "t[uint(p.x)].Load(int3(0)); }"},
  }));
  const Fixture shader{name, text};
  CHECK(Fixture{name, shader.after(shader.quick_fix("nonuniform-missing"))}.findings().empty());
}

TEST_CASE("in HLSL, one mark does not cover another use of the index") {
  const Fixture shader{"a.hlsl", R"(Texture2D t[8] : register(t0); Texture2D u[8] : register(t8);
    float4 main(float4 p : SV_Position) : SV_Target {
      uint i = p.x;
      return t[NonUniformResourceIndex(i)].Load(0) + u[@[i@]].Load(0);
    })"};
  CHECK(shader.findings_are_at_marks());
}

TEST_CASE("the fix marks a sampler that is combined with the texture, too") {
  const Fixture shader = fragment(
      "layout(binding = 0) uniform texture2D t[8]; layout(binding = 1) uniform sampler s;\n"
      "void main() { shade = texture(sampler2D(t[int(uv.x)], s), uv); }");
  CHECK(shader.after(shader.quick_fix("nonuniform-missing"))
            .contains("texture(nonuniformEXT(sampler2D(t[nonuniformEXT(int(uv.x))], s)), uv)"));
}

TEST_CASE("an append is a write on the line of its call") {
  const Fixture shader{"a.hlsl",
                       "AppendStructuredBuffer<float> @|list : register(u0);\n[numthreads(1, 1, 1)] void "
                       "main() {\nlist.Append(1);\n}"};
  CHECK(shader.hover().contains("main writes it on line 3"));
}

TEST_CASE("hovers say what a parameter can be, and who reads and writes a resource") {
  const Fixture shader = fragment(R"(layout(set = 0, binding = 4) uniform sampler2D @|grain;
    layout(set = 1, binding = 2) uniform sampler2D atlas[16];
    layout(binding = 0, rgba8) uniform image2D canvas;
    vec4 centre(sampler2D source) { return @|texture(@|source, vec2(0.5)); }
    void main() {
      @|imageStore(canvas, ivec2(0), vec4(1));
      shade = centre(grain) + centre(atlas[2]);
    })");
  CHECK(shader.hover(0).ends_with("- used by main\n- centre reads it on line 7"));
  CHECK(shader.hover(1) == shader.hover(2));
  CHECK(shader.hover(2).contains("- reads grain (set 0, binding 4)"));
  CHECK(shader.hover(2).contains("- reads atlas[2] (set 1, binding 2, count 16)"));
  CHECK(shader.hover(3).ends_with("- writes canvas (set 0, binding 0), format rgba8 (declared)"));
}

TEST_CASE("each compiler's inferred image format") {
  const auto formats = [](const std::string& name, Target target) {
    const Fixture shader{name,
                         "RWTexture2D<float4> a; RWTexture2D<uint> b;\n[shader(\"compute\")] [numthreads(1, 1, "
                         "1)] void main() { a[uint2(0, 0)] = 1; b[uint2(0, 0)] = 1; }",
                         on(target)};
    return fmt::format("{},{},{}", shader.resource("a").image->format, shader.resource("b").image->format,
                       shader.reported("image-format-missing").size());
  };
  CHECK(formats("a.hlsl", Target::vulkan) == "rgba32f,r32ui,2");
  CHECK(formats("a.hlsl", Target::d3d12) == ",,0");
  CHECK(formats("a.slang", Target::vulkan) == ",r32ui,2");
  CHECK(formats("a.slang", Target::webgpu) == "rgba32f,r32ui,2");
}

TEST_CASE("a format reaches an access through an array, a field and a call, and must suit the element type") {
  const Fixture shader{"a.slang", R"(struct Targets { [format("rg16f")] RWTexture2D<float2> motion[2]; }
    Targets targets;
    [format("rgba8")] RWTexture2D<uint4> counters;
    void paint(RWTexture2D<float2> layer) { @|layer[uint2(0, 0)] = 1; }
    [shader("compute")] [numthreads(1, 1, 1)] void main() { paint(targets.motion[1]); counters[uint2(0, 0)] = 1; })"};
  CHECK(shader.hover().contains(
      "writes targets.motion[1] (set 0, binding 0, count 2 (auto)), format rg16f (declared)"));
  CHECK(
      shader.reported("image-format-mismatch") ==
      Strings{
          "error 3: 'counters' holds uint4, but its format rgba8 holds floats. Change one to match the other"});
  CHECK(shader.reported("image-format-optional").at(0).contains("feature: shaderStorageImageExtendedFormats."));
}

TEST_CASE("on D3D a packed format is optional only when it is read") {
  const auto findings = [](std::string_view value) {
    return fragment(fmt::format("layout(binding = 0, r11f_g11f_b10f) uniform image2D glow; void main() {{ "
                                "imageStore(glow, ivec2(0), {}); }}",
                                value),
                    on(Target::d3d12))
        .findings();
  };
  CHECK(findings("vec4(1)").empty());
  CHECK(findings("imageLoad(glow, ivec2(0))") == Strings{"image-format-optional 4"});
}

}  // namespace tests
