// Stages against each other. The rules are those of Vulkan's "Interface Matching", OpenGL's "Shader Interface
// Matching" and D3D's signature linkage.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ranges>

#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string glsl(std::string_view declarations, std::string_view body = "") {
  return fmt::format("#version 450\n{}\nvoid main() {{ {}; }}\n", declarations, body);
}

/// `value` is written out, so that the compiler keeps what it reads.
std::string vertex(std::string_view declarations, std::string_view value = "0") {
  return glsl(declarations, fmt::format("gl_Position = vec4({})", value));
}

std::string fragment(std::string_view declarations, std::string_view value = "0") {
  return glsl(declarations, fmt::format("gl_FragDepth = float({})", value));
}

std::string hlsl_vertex(std::string_view members) {
  return fmt::format("struct Out {{ float4 p : SV_Position; {} }};\nOut main() {{ return (Out)0; }}", members);
}

std::string hlsl_pixel(std::string_view members, std::string_view value = "0") {
  return fmt::format("struct In {{ {} }};\nfloat4 main(In i) : SV_Target {{ return {}; }}", members, value);
}

struct Stages {
  std::string vertex;
  std::string fragment;
  std::string message;  // part of it; empty when they agree
};

void check_stages(const std::string& target, std::string_view suffix, const std::vector<Stages>& all) {
  const Project project{};
  for (const auto& [index, each] : all | std::views::enumerate) {
    project.folder().write(fmt::format("{}.vert{}", index, suffix), each.vertex);
    project.folder().write(fmt::format("{}.frag{}", index, suffix), each.fragment);
  }
  std::map<int, std::string> found;
  for (const Json& finding : project.lint({"--target", target}))
    found[std::stoi(finding.value("file", ""))] += finding.value("message", "");
  for (const auto& [index, each] : all | std::views::enumerate) {
    INFO(each.vertex << "\n" << each.fragment);
    const std::string& actual = found[static_cast<int>(index)];
    if (each.message.empty()) {
      CHECK(actual == each.message);
    } else {
      CHECK_THAT(actual, ContainsSubstring(each.message));
    }
  }
}

std::string writes_vec2() { return vertex("layout(location = 0) out vec2 uv;"); }
std::string reads_vec3() { return fragment("layout(location = 0) in vec3 uv;", "uv.z"); }

}  // namespace

TEST_CASE("Vulkan stages are matched by location", "[stages]") {
  check_stages(
      "vulkan", "",
      {
          {writes_vec2(), reads_vec3(), "'uv' is vec3 at location 0, and 0.vert writes vec2 there"},
          {writes_vec2(), fragment("layout(location = 0) in vec2 other;", "other"), ""},
          {writes_vec2(), fragment("layout(location = 0) in float u;", "u"), ""},
          {writes_vec2(), fragment("layout(location = 0) flat in ivec2 uv;", "uv"), "is ivec2 at location 0"},
          {writes_vec2(), fragment("layout(location = 1) in vec2 uv;", "uv"), "it writes 'uv' at 0"},
          {writes_vec2(), fragment("layout(location = 1) in vec2 idle;"), ""},
          {vertex("layout(location = 0) out vec3 outSun; layout(location = 1) out vec3 outEye;"),
           fragment("layout(location = 0) in vec3 inEye; layout(location = 1) in vec3 inSun;", "inEye + inSun"),
           "'inEye' is at location 0, where 6.vert writes 'outSun'"},
          {vertex("layout(location = 0) out V { mat3 frame; vec2 uv; } v;"),
           fragment("layout(location = 3) in vec2 uv;", "uv"), ""},
          {vertex("layout(location = 0) out vec2 a; layout(location = 0, component = 2) out float b;"),
           fragment("layout(location = 0, component = 3) in float c;", "c"), "does not write"},
          {vertex("layout(location = 0) out vec4 a[2];"),
           fragment("layout(location = 0) in vec4 a[3];", "a[2]"), "is vec4[3] at location 0"},
          {writes_vec2(), fragment("/* no sun\n yet */ layout(location = 1) in vec2 sun;"), ""},
          {writes_vec2(),
           fragment("layout(location = 1) in vec2 sun; layout(binding = 0) uniform U { vec2 sun; } u;",
                    "u.sun"),
           ""},
          {writes_vec2(), fragment("layout(location = 1) in vec2 sun; vec2 f() { return sun; }", "f()"),
           "does not write"},
          {writes_vec2(),
           fragment("layout(location = 1) in vec2 sun; vec2 f(vec2 sun) { return sun; }", "f(vec2(1))"), ""},
          {writes_vec2(),
           fragment("layout(location = 1) in vec2 sun;\n#if 0\nvec2 f() { return sun; }\n#endif"), ""},
          {writes_vec2(), fragment("layout(location = 1) in vec2 sun; vec2 uncalled() { return sun; }"),
           "does not write"},
          {writes_vec2(), fragment("layout(location = 1) in V { vec2 sun; } v;", "v.sun"), "does not write"},
          {writes_vec2(), fragment("layout(location = 0, component = 1) in float v;", "v"), ""},
          {writes_vec2(), fragment("layout(location = 0, component = 1) in vec2 v;", "v"),
           "'v' is vec2 at location 0, component 1, and"},
          {vertex("layout(location = 0) out mat3 m;"), fragment("layout(location = 1) in vec3 y;", "y"), ""},
          {vertex("layout(location = 0) out mat3 m;"), fragment("layout(location = 1) flat in int id;", "id"),
           "writes mat3 from location 0"},
          {vertex("struct S { vec2 a; vec3 b; }; layout(location = 0) out S s;"),
           fragment("struct R { vec2 c; vec3 d; }; layout(location = 0) in R r;", "r.d"), ""},
          {vertex("struct S { vec2 a; vec3 b; }; layout(location = 0) out S s;"),
           fragment("struct S { vec3 b; vec2 a; }; layout(location = 0) in S s;", "s.b"), "with other members"},
      });
}

TEST_CASE("OpenGL stages are matched by name, with equal types", "[stages]") {
  check_stages("opengl", "",
               {
                   {vertex("out vec2 a; out vec3 b;"), fragment("in vec3 b; in vec2 a;", "a.x + b"), ""},
                   {vertex("out vec3 a;"), fragment("in vec2 a;", "a"), "'a' is vec2, and 1.vert writes vec3"},
                   {vertex("out vec2 a;"), fragment("in vec2 b;", "b"), "has no output of that name"},
                   {vertex("out V { vec2 a; } o;"), fragment("in V { vec2 a; } i;", "i.a"), ""},
                   {vertex("out V { vec2 a; } o;"), fragment("in W { vec2 a; } i;", "i.a"), "in a block W"},
               });
}

TEST_CASE("D3D stages are matched by semantic, and by register", "[stages]") {
  const std::string two = hlsl_vertex("float4 a : COLOR; float2 b : TEXCOORD0;");
  check_stages(
      "d3d12", ".hlsl",
      {
          {two, hlsl_pixel("float4 p : SV_POSITION; float3 x : color0;"), ""},
          {two, hlsl_pixel("float4 p : SV_Position; float4 a : COLOR; bool f : SV_IsFrontFace;"), ""},
          {two, hlsl_pixel("float4 a : COLOR;"),
           "is COLOR0 in register 0.x, and 2.vert.hlsl writes that in 1.x"},
          {two, hlsl_pixel("float4 p : SV_Position; float4 n : NORMAL;"), "is NORMAL0, which"},
          {two, hlsl_pixel("float4 p : SV_Position; float4 a : COLOR; float3 b : TEXCOORD;"), "writes float2"},
          {hlsl_vertex("float2 a : A; float2 b : B;"), hlsl_pixel("float4 p : SV_Position; float2 b : B;"),
           "register 1.x, and 5.vert.hlsl writes that in 1.z"},
      });
}

TEST_CASE("HLSL on Vulkan takes locations in order, and built-ins take none", "[stages]") {
  const std::string reads_b = hlsl_pixel("float4 b : B;", "i.b");
  check_stages(
      "vulkan", ".hlsl",
      {
          {hlsl_vertex("float4 b : B;"), reads_b, ""},
          {hlsl_vertex("float4 a : A; float4 b : B;"), reads_b, "it writes 'b' at 1"},
          {hlsl_vertex(R"([[vk::builtin("PointSize")]] float s : PSIZE; float4 b : B;)"), reads_b, ""},
          {hlsl_vertex(R"([[vk::builtin("PointSize")]] float s : PSIZE; [[vk::location(0)]] float b : B;)"),
           reads_b, "writes float there"},
      });
}

// slangc makes a push constant of it, and gives it no location.
TEST_CASE("a pointer that a Slang entry point takes is no input of its stage", "[stages]") {
  const Project project{{"a.slang", R"(struct Tint { float4 color; };
    [shader("vertex")] float4 place() : SV_Position { return 0; }
    [shader("pixel")] float4 paint(Tint* tint) : SV_Target { return tint->color; })"}};
  CHECK(project.assumed("pipeline", {"a.slang"}) == Strings{"place, paint (guessed)"});
  CHECK(project.findings({"a.slang"}).empty());
}

TEST_CASE("an HLSL input that nothing writes is a mistake only where it is read", "[stages]") {
  const auto pixel = [](std::string_view parameters, std::string_view value) {
    return fmt::format(
        "struct In {{ float4 a : A; }}; struct Other {{ float4 a; }};\n"
        "float4 get(In i) {{ return i.a; }}\nfloat4 main({}) : SV_Target {{ return {}; }}",
        parameters, value);
  };
  check_stages("vulkan", ".hlsl",
               {
                   {hlsl_vertex(""), pixel("In i", "get(i)"), "'a' is read at location 0"},
                   {hlsl_vertex(""), pixel("float4 b : B", "b"), "'b' is read at location 0"},
                   {hlsl_vertex(""), pixel("In i", "((Other)1).a"), ""},
               });
}

TEST_CASE("two entry points of one file are a pipeline", "[stages]") {
  const std::string text = R"(struct Written { float4 p : SV_Position; float4 fog : FOG; float4 glow : GLOW; };
    struct Read { float4 p : SV_Position; float4 glow : GLOW; float4 fog : FOG; };
    [shader("vertex")] Written place() { return (Written)0; }
    [shader("pixel")] float4 paint(Read r) : SV_Target { return r.glow + r.fog; })";
  const Project project{{"a.hlsl", text}, {"b.slang", text}};
  CHECK_THAT(project.message({"a.hlsl"}),
             ContainsSubstring("'glow' is GLOW0 in register 1.x, and place writes that in 2.x"));
  CHECK(project.findings({"b.slang", "--target", "vulkan"}) ==
        Strings{"stage-mismatch b.slang:2", "stage-mismatch b.slang:2"});
  CHECK(project.assumed("pipeline", {"a.hlsl"}) == Strings{"place, paint (guessed)"});

  project.folder().write("a.hlsl", text + R"([shader("pixel")] float4 plain() : SV_Target { return 1; })");
  CHECK(project.findings({"a.hlsl"}).empty());
  project.folder().write("shadelens.json", R"({"pipelines": {"lit": ["a.hlsl:place", "a.hlsl:paint"]}})");
  CHECK(project.findings({"a.hlsl"}) == Strings{"stage-mismatch a.hlsl:2"});
}

TEST_CASE("buffers at one binding must agree", "[stages]") {
  const auto block = [](std::string_view head, std::string_view members) {
    return fmt::format("layout({} B {{ {} }};", head, members);
  };
  const std::string_view first = "binding = 0) uniform";
  const std::string both = vertex(block(first, "vec4 a; vec4 b;"), "a");
  check_stages(
      "vulkan", "",
      {
          {both, fragment(block(first, "vec4 a;"), "a"), ""},
          {both, fragment(block(first, "vec3 c; float d;"), "c"), ""},
          {both, fragment(block(first, "vec4 b;"), "b"), "'b' is at byte 0 in 2.frag and at 16 in 2.vert"},
          {both, fragment(block(first, "ivec4 c;"), "c"), "'c' is ivec4 at byte 0 in 3.frag, and 'a' is vec4"},
          {both, fragment(block(first, "vec4 b;")), ""},
          {both, fragment(block("binding = 1) uniform", "vec4 b;"), "b"), ""},
          {vertex(block("std140, binding = 0) readonly buffer", "float a[2];"), "a[1]"),
           fragment(block("std430, binding = 0) readonly buffer", "float a[2];"), "a[1]"),
           "the rules are std430 and std140"},
          {vertex(block("push_constant) uniform", "vec4 a;"), "a"),
           fragment(block("push_constant) uniform", "layout(offset = 16) ivec4 b;"), "b"), ""},
          {vertex(block("push_constant) uniform", "vec4 a; vec4 b;"), "a"),
           fragment(block("push_constant) uniform", "vec4 b;"), "b"), "'b' is at byte 0"},
          {vertex("struct P { vec4 a; };" + block("binding = 0) readonly buffer", "P all[];"), "all[1].a"),
           fragment("struct P { vec4 a, b; };" + block("binding = 0) readonly buffer", "P ps[];"), "ps[1].a"),
           "each P takes 32 bytes in 9.frag and 16 in 9.vert"},
          {vertex(block("binding = 0) readonly buffer", "vec4 all[];"), "all[1]"),
           fragment("struct P { vec4 a, b; };" + block("binding = 0) readonly buffer", "P ps[];"), "ps[1].a"),
           ""},
      });

  const std::string uses_b0 =
      "cbuffer Scene : register(b0) { float4 a; float4 b; };\nfloat4 main() : SV_Position { return a; }";
  const auto reads_b = [](std::string_view name) {
    return fmt::format("cbuffer {} : register(b0) {{ float4 b; }};\nfloat4 main() : SV_Target {{ return b; }}",
                       name);
  };
  check_stages("d3d12", ".hlsl",
               {{uses_b0, reads_b("Material"), ""}, {uses_b0, reads_b("Scene"), "'b' is at byte 0"}});
}

TEST_CASE("a mismatch is given once, in a file that was asked for, with the other side", "[stages]") {
  const Project project{{"sky.vert", writes_vec2()}, {"sky.frag", reads_vec3()}};
  CHECK(project.findings() == Strings{"stage-mismatch sky.frag:2"});
  CHECK(project.lint({"sky.frag"}).at(0).at("related").at(0).at("file") == "sky.vert");
  CHECK(project.lint({"sky.vert"}).at(0).at("related").at(0).at("file") == "sky.frag");
  CHECK(project.findings({"--shard", "1/2"}).size() + project.findings({"--shard", "2/2"}).size() == 1);
}

TEST_CASE("siblings are no pipeline when another stage may run between them", "[stages]") {
  const std::string widens = glsl(
      "layout(points) in; layout(points, max_vertices = 1) out;\n"
      "layout(location = 0) in vec2 given[]; layout(location = 0) out vec3 uv;");
  const Project project{{"sky.vert", writes_vec2()}, {"sky.frag", reads_vec3()}, {"widen.geom", widens}};
  CHECK(project.findings().empty());
  CHECK(project.assumed("pipeline", {"sky.frag"}).empty());

  project.folder().write("shadelens.json", R"({"pipelines": {"sky": ["sky.frag", "widen.geom", "sky.vert"]}})");
  CHECK(project.findings().empty());
  CHECK(project.assumed("pipeline", {"sky.frag"}) ==
        Strings{"sky.vert, widen.geom, sky.frag ('sky' in the settings)"});
  project.folder().write("shadelens.json", R"({"pipelines": {"sky": ["sky.frag", "sky.vert:start"]}})");
  CHECK_THAT(project.message({"sky.frag"}),
             ContainsSubstring("the pipeline 'sky' is not checked: sky.vert has no entry point 'start'"));

  project.folder().write("shadelens.json", "{}");
  project.folder().write("widen.fine.vert", writes_vec2());
  CHECK(project.findings() == Strings{"stage-mismatch sky.frag:2"});
}

TEST_CASE("the editor follows the other stage, on disk and unsaved", "[stages][lsp]") {
  LspClient client;
  const auto wait_for = [&client](std::size_t count) {
    while (true) {
      if (Json all = client.diagnostics("sky.frag"); all.size() == count) return all;
    }
  };
  client.folder().write("sky.frag", reads_vec3());
  client.initialize();
  client.open("sky.frag", reads_vec3());
  client.wait_until_checked("sky.frag");
  client.folder().write("sky.vert", writes_vec2());
  const Json found = wait_for(1).at(0);
  CHECK(found["code"] == "stage-mismatch");
  CHECK(found.at("/relatedInformation/0/location/uri"_json_pointer) == client.uri("sky.vert"));
  CHECK(children_of(client.process_id()).size() == 1);  // both stages share one worker

  client.open("sky.vert", vertex("layout(location = 0) out vec3 uv;"));
  wait_for(0);
  client.close("sky.vert");
  CHECK(wait_for(1).at(0)["code"] == "stage-mismatch");
}

}  // namespace tests
