// What two GLSL stages must agree on besides their bytes, and when stages are no pipeline at all.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/executable.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

/// "rule: message" of each finding in a vertex and a fragment shader of one version.
std::string link_findings(std::string_view version, std::string_view vertex, std::string_view fragment,
                          const std::string& target = "opengl") {
  const auto shader = [version](std::string_view declarations) {
    return fmt::format("#version {}\n{}\nvoid main() {{}}\n", version, declarations);
  };
  const Project project{{"a.vert", shader(vertex)}, {"a.frag", shader(fragment)}};
  std::string all;
  for (const Json& each : project.lint({"--target", target}))
    all += fmt::format("{}: {}", each.value("rule", ""), each.value("message", ""));
  return all;
}

constexpr std::string_view sower = "float4 sow() : SV_Position { return 0; }\n";
constexpr std::string_view painter =
    "struct Corner { float4 at : SV_Position; float shade : SHADE; };\n"
    "float4 paint(Corner c) : SV_Target { return c.shade; }\n";
constexpr std::string_view grower =
    "struct Grown { float4 at : SV_Position; float shade : SHADE; };\n"
    "[maxvertexcount(1)] void grow(point float4 p[1] : SV_Position, inout PointStream<Grown> to) { "
    "to.Append((Grown)0); }\n";

}  // namespace

// `glslang -l` refuses and accepts the same pairs.
TEST_CASE("a uniform has one precision in GLSL ES", "[stages]") {
  CHECK(link_findings("100", "uniform float time;", "precision mediump float; uniform float time;") ==
        "block-mismatch: the uniform 'time' is mediump in a.frag and highp in a.vert: GLSL ES needs one "
        "precision. Make the stages agree, as with a shared include");
  CHECK(link_findings("300 es", "uniform int taps;", "uniform int taps;").contains("'taps' is mediump"));
  CHECK(link_findings("100", "uniform float time;", "precision mediump float; uniform highp float time;")
            .empty());
  CHECK(link_findings("100", "uniform mediump vec2 a, b;", "precision mediump float; uniform vec2 b;").empty());
  CHECK(link_findings("100", "uniform float time;",
                      "precision highp float; uniform float time; precision lowp float;")
            .empty());
  CHECK(link_findings("300 es", "uniform bool on; uniform sampler2D map;",
                      "uniform bool on; uniform sampler2D map;")
            .empty());
  CHECK(link_findings("300 es", "out highp float fog;", "in lowp float fog;").empty());
  CHECK(link_findings("330", "uniform highp float time;", "uniform mediump float time;").empty());
}

// `glslang -l` agrees, but for two uniforms at one location, which GLSL 4.60, 4.4.3 forbids.
TEST_CASE("a loose uniform has one type and one location", "[stages]") {
  CHECK(link_findings("330", "uniform vec3 tint;", "uniform vec4 tint;") ==
        "block-mismatch: the uniform 'tint' is vec4 in a.frag and vec3 in a.vert. Make the stages agree, as "
        "with a shared include");
  CHECK(link_findings("330", "uniform vec3 suns[2];", "uniform vec3 suns[3];").contains("is vec3[3]"));
  CHECK(link_findings("330", "uniform sampler2D map;", "uniform samplerCube map;").contains("is samplerCube"));
  CHECK(link_findings("330", "struct Sun { vec3 at; }; uniform Sun sun;",
                      "struct Sun { vec3 at; float power; }; uniform Sun sun;")
            .contains("with other members"));
  CHECK(link_findings("330", "uniform mat4 world;", "uniform mat4x4 world;").empty());
  CHECK(link_findings("430", "layout(location = 1) uniform vec3 a;", "layout(location = 2) uniform vec3 a;")
            .contains("at location 2"));
  CHECK(link_findings("430", "layout(location = 1) uniform vec3 a[2];", "layout(location = 2) uniform vec3 b;")
            .contains("both have location 2"));
  CHECK(link_findings("430", "layout(location = 1) uniform vec3 a;", "uniform vec3 a;").empty());
}

// GLSL 4.20 and 4.30, 4.3.4; GLSL ES 3.00, 4.3.9; WebGPU, "validating inter-stage interfaces".
TEST_CASE("interpolation must agree only where the target says so", "[stages]") {
  CHECK(link_findings("300 es", "out vec3 shade;", "flat in highp vec3 shade;") ==
        "stage-mismatch: 'shade' is flat, and a.vert writes it as smooth: GLSL ES needs one interpolation on "
        "both sides. Declare it alike in both stages");
  CHECK(link_findings("300 es", "flat out vec3 shade;", "flat in highp vec3 shade;").empty());
  CHECK(link_findings("300 es", "smooth out vec3 shade;", "in highp vec3 shade;").empty());
  CHECK(link_findings("330", "out V { noperspective vec3 shade; };", "in V { vec3 shade; };")
            .contains("GLSL before 4.30"));

  constexpr std::string_view writes = "layout(location = 0) out vec3 shade;";
  constexpr std::string_view reads = "layout(location = 0) flat in vec3 shade;";
  CHECK(link_findings("450", writes, reads).empty());
  CHECK(link_findings("450", writes, reads, "vulkan").empty());
  CHECK(link_findings("450", writes, reads, "webgpu").contains("WebGPU needs one interpolation"));
  CHECK(link_findings("450", writes, "layout(location = 0) centroid in vec3 shade;", "webgpu")
            .contains("centroid"));
  CHECK(
      link_findings("450", "layout(location = 0) out int id;", "layout(location = 0) flat in int id;", "webgpu")
          .empty());
}

TEST_CASE("WebGPU does not let a stage read part of a vector", "[stages]") {
  constexpr std::string_view writes = "layout(location = 0) out vec3 uv;";
  constexpr std::string_view reads = "layout(location = 0) in vec2 uv;";
  CHECK(link_findings("450", writes, reads, "vulkan").empty());
  CHECK(link_findings("450", writes, reads, "webgpu").contains("'uv' is vec2 at location 0"));
}

TEST_CASE("stages are not guessed to be a pipeline when another may run between them", "[stages]") {
  const std::string pair = fmt::format("{}{}", sower, painter);
  CHECK(Project{{"a.hlsl", pair}}.findings() == Strings{"stage-mismatch a.hlsl:2"});
  CHECK(Project{{"a.hlsl", fmt::format("{}#ifdef GROW\n{}#endif\n", pair, grower)}}.findings().empty());
  CHECK(Project{{"a.hlsl", fmt::format("{}{}", pair, grower)}}
            .findings({"--entry", "sow", "--entry", "paint"})
            .empty());
  CHECK(Project{{"Grass.hlsl", pair}, {"GrassGS.hlsl", std::string{grower}}}.findings().empty());
}

TEST_CASE("a vertex shader under an #if that is off may be the real partner", "[stages]") {
  const auto with_skipped = [](std::string_view code) {
    return Project{{"a.hlsl", fmt::format("{}{}#ifdef OTHER\n{}\n#endif\n", sower, painter, code)}}.findings();
  };
  CHECK(with_skipped("Corner shaded() { return (Corner)0; }").empty());
  CHECK(with_skipped("void shaded(out float4 at : SV_Position, out float s : SHADE) { at = s = 0; }").empty());
  CHECK(with_skipped("float twice(float x) { return x + x; }") == Strings{"stage-mismatch a.hlsl:2"});
  CHECK(with_skipped(sower) == Strings{"stage-mismatch a.hlsl:2"});
}

TEST_CASE("a pipeline that is stated is checked whatever else its file holds", "[stages]") {
  const Project project{{"a.hlsl", fmt::format("{}{}#ifdef GROW\n{}#endif\n", sower, painter, grower)},
                        {"shadelens.json", R"({"pipelines": {"bare": ["a.hlsl"]}})"}};
  CHECK(project.findings() == Strings{"stage-mismatch a.hlsl:2"});
}

TEST_CASE("stages with out parameters keep two others from being paired", "[stages]") {
  const WithoutDxc without_dxc;
  const Project project{{"a.hlsl", fmt::format("{}{}", painter, R"hlsl(
    struct Bare { float4 at : SV_Position; };
    [numthreads(1, 1, 1)] [outputtopology("triangle")]
    void tile(out vertices Bare v[3], out indices uint3 t[1]) { SetMeshOutputCounts(0, 0); }
    void edge(out float4 at : SV_Position, out float shade : SHADE) { at = 0; shade = 1; }
    void fill(out float4 color : SV_Target) { color = 1; })hlsl")}};
  CHECK(project.findings().empty());
}

}  // namespace tests
