#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "core/host/export.hpp"
#include "tests/support/fixture.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

std::string hlsl_table(int rows, std::string_view value = "rows[at]") {
  return fmt::format(
      "cbuffer Table : register(b0) {{ float4 rows[{}]; }};\nfloat4 main(uint at : AT) : SV_Target {{ return "
      "{}; }}",
      rows, value);
}

std::string glsl_table(int rows, std::string_view storage = "uniform") {
  return fmt::format(
      "#version 450\nlayout(std140, binding = 0) {} Table {{\nvec4 rows[{}];\n}};\n"
      "void main() {{ gl_Position = rows[int(rows[0].x)]; }}",
      storage, rows);
}

}  // namespace

// DXC warns of the first three: "Initializer of external global will be ignored".
TEST_CASE("the initializer of an HLSL uniform is ignored", "[rules]") {
  const Fixture shader{"a.hlsl", R"hlsl(
    const float3 sun = float3(0, 1, 0);
    float weights[2] = {1, 2};
    namespace sky { uniform float haze = 3; }
    static const float pi = 3.14;
    static float scratch = 1;
    const float exposure;
    float4 main() : SV_Target { const float local = 1; return sun.y + weights[1] + sky::haze + pi + scratch + exposure + local; })hlsl"};
  CHECK(shader.reported("initializer-ignored").size() == 3);
  CHECK(shader.reported("initializer-ignored").at(0) ==
        "warning 2: 'sun' is not static, so it is a uniform and its initializer is ignored: add 'static', or "
        "have the host program set it");
}

TEST_CASE("an ignored initializer stops neither an export nor other rules", "[rules]") {
  const Fixture shader{"a.hlsl", "float gain = 2; Texture2D idle;\nfloat4 main() : SV_Target { return gain; }"};
  CHECK(shader.reported("unused-resource").size() == 1);
  CHECK(core::export_host_code(shader.facts(), core::HostLanguage::cpp).has_value());
}

TEST_CASE("initializers that something reads are left alone", "[rules]") {
  const auto is_quiet = [](const std::string& name, std::string_view text) {
    return Fixture{name, text, {.broken = true}}.reported("initializer-ignored").empty();
  };
  CHECK(is_quiet("a.hlsl",
                 "[[vk::constant_id(0)]] const int taps = 4;\nfloat4 main() : SV_Target { return taps; }"));
  CHECK(is_quiet(
      "a.fx", "float gain = 2;\nfloat4 ink() : SV_Target { return gain; }\ntechnique11 Draw { pass P { } }"));
  CHECK(is_quiet("a.hlsl",
                 "RaytracingPipelineConfig config = { 1 };\n[shader(\"raygeneration\")] void start() {}"));
  CHECK(is_quiet("a.frag", "#version 330\nuniform float gain = 2.0;\nvoid main() { gl_FragDepth = gain; }"));
}

TEST_CASE("a D3D constant buffer holds 65,536 bytes", "[rules]") {
  CHECK(Fixture{"a.hlsl", hlsl_table(4096)}.findings().empty());
  CHECK(Fixture{"a.hlsl", hlsl_table(5000)}.reported("buffer-overflow") ==
        Strings{"error 1: 'rows' ends at byte 80000 of the uniform buffer 'Table'; D3D12 allows 65536. Move "
                "large arrays into a storage or structured buffer"});
  // DXC drops a buffer that nothing reads before it validates.
  CHECK(Fixture{"a.hlsl", hlsl_table(5000, "0")}.findings().empty());
}

TEST_CASE("a uniform buffer past what the target guarantees is a note", "[rules]") {
  CHECK(Fixture{"a.vert", glsl_table(1024)}.findings().empty());
  CHECK(Fixture{"a.vert", glsl_table(5000, "readonly buffer")}.findings().empty());
  CHECK(Fixture{"a.vert", glsl_table(5000)}.reported("buffer-overflow") ==
        Strings{"info 3: 'rows' ends at byte 80000 of the uniform buffer 'Table'; Vulkan before 1.4 guarantees "
                "only 16384. Move large arrays into a storage or structured buffer"});
  const auto overflows = [](int rows, core::Target target) {
    return !Fixture{"a.vert", glsl_table(rows), on(target)}.reported("buffer-overflow").empty();
  };
  CHECK(overflows(1025, core::Target::opengl));
  CHECK_FALSE(overflows(4096, core::Target::webgpu));
  CHECK(overflows(4097, core::Target::webgpu));
  CHECK_FALSE(overflows(5000, core::Target::metal));
}

TEST_CASE("the project's limit on uniform buffers replaces the guarantee", "[rules]") {
  const Project project{{"fits.vert", glsl_table(4096)},
                        {"large.vert", glsl_table(4097)},
                        {"shadelens.json", R"({"limits": {"uniformBufferBytes": 65536}})"}};
  CHECK(project.findings() == Strings{"buffer-overflow large.vert:3"});
  CHECK(project.lint().at(0).at("severity") == "error");
}

// GLSL 4.60, 4.4.3.
TEST_CASE("a struct uniform takes a location for each member", "[rules]") {
  const auto overlaps = [](std::string_view first, int next) {
    const std::string text = fmt::format(
        "#version 430\nstruct Eye {{ mat4 view; mat4 lens; }}; struct Rig {{ Eye eyes[2]; float gap; }};\n"
        "layout(location = 4) uniform {};\nlayout(location = {}) uniform vec4 shift;\nvoid main() {{ "
        "gl_Position = shift; }}",
        first, next);
    return Fixture{"a.vert", text}.reported("binding-overlap");
  };
  CHECK(
      overlaps("Eye eye", 5) ==
      Strings{
          "warning 4: 'shift' and 'eye' both have location 5: 'eye' takes 4 to 5. Give one another location"});
  CHECK(overlaps("Eye eye", 6).empty());
  CHECK(overlaps("Eye eye", 3).empty());
  CHECK(overlaps("mat4 view", 5).empty());
  CHECK(overlaps("Rig rigs[2]", 13).size() == 1);
  CHECK(overlaps("Rig rigs[2]", 14).empty());
}

}  // namespace tests
