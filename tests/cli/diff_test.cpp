// What `diff` says of layouts and slots. The offsets are worked out from std140 and std430
// (OpenGL 4.6, 7.6.2.2) and from HLSL's rule that no member of a cbuffer crosses 16 bytes.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/cli/diff_repository.hpp"

namespace tests {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

static Repository with_block(const std::string& members) {
  return {{"a.comp", compute_with("layout(binding = 0) uniform U { " + members + " } u;")}};
}

TEST_CASE("diff gives a struct once, and a line to each struct that only follows it") {
  const std::string shader = compute_with("#include \"light.h\"");
  const Repository project{{"light.h",
                            "struct Light { vec4 color; vec4 a; vec4 b; vec4 c; };\n"
                            "struct Scene { Light sun; vec4 fog; };\n"
                            "struct Still { vec4 x; };\n"
                            "layout(binding = 0) uniform Frame { Scene scene; Still still; } frame;\n"
                            "layout(binding = 1) buffer Lights { Light all[]; };\n"},
                           {"a.comp", shader},
                           {"b.comp", shader},
                           {"other.comp", compute_with("")},
                           {"shadelens.json", R"({"targets": ["vulkan"], "matrix": {"N": [1, 2]}})"}};
  CHECK(project.diff().empty());
  project.edit("light.h", "struct Light { vec4 color;", "\nstruct Light { vec4 color; float range;");
  CHECK(project.diff() ==
        "  Light (light.h:2), in 2 shaders: size 64 -> 80 under std140, std430\n"
        "+   float range at 16\n"
        "~   3 members, a to c, moved by +16\n"
        "~ Scene (light.h:3), in 2 shaders: follows Light; size 80 -> 96\n"
        "~ Frame (light.h:5), in 2 shaders: follows Scene; size 96 -> 112\n"
        "~ Lights (light.h:6), in 2 shaders: follows Light\n"
        "4 structs changed since HEAD, in 2 shaders\n");
  CHECK(project.check() == 1);

  const Json report = project.diff_json();
  CHECK(report["moved"] == true);
  CHECK(report["shaders"] == 2);
  CHECK(report["structs"][0]["shaders"] == Json{"a.comp", "b.comp"});
  CHECK(report["structs"][0]["layouts"][0]["members"][1] == Json::parse(R"({"change": "moved", "name": "a",
      "old": {"name": "a", "type": "vec4", "offset": 16, "size": 16},
      "new": {"name": "a", "type": "vec4", "offset": 32, "size": 16}})"));
  CHECK(report["structs"][3]["layouts"][0]["members"][0]["new"]["stride"] == 80);
}

TEST_CASE("diff names each kind of change to a member") {
  const auto [before, after, lines, status] = GENERATE(table<std::string, std::string, std::string, int>({
      {"vec4 a; vec4 b; vec4 c;", "vec4 a; vec4 c;", "-   vec4 b at 16\n~   vec4 c: offset 32 -> 16\n", 1},
      {"float a; float b;", "float a; int b;", "~   int b at 4: was float b\n", 1},
      {"float a; float b;", "float b; float a;", "~   float b: offset 4 -> 0\n~   float a: offset 0 -> 4\n", 1},
      {"vec3 a; vec4 b;", "vec3 a; float w; vec4 b;", "+   float w at 12\n", 1},
      {"vec4 a[2];", "vec4 a[3];", "~   vec4[3] a at 0: was vec4[2] a, size 32 -> 48\n", 1},
      {"mat4 m;", "layout(row_major) mat4 m;", "~   mat4 m at 0: now row-major\n", 1},
      {"float a; float b;", "float a; layout(offset = 32) float b;", "~   float b: offset 4 -> 32\n", 1},
      {"float a; float pad;", "float a; float time;", "~   float time at 4, renamed from pad\n", 0},
  }));
  const Repository project = with_block(before);
  project.edit("a.comp", before, after);
  const Outcome outcome = project.run({"diff", "HEAD", "--check"});
  CHECK_THAT(outcome.out, ContainsSubstring("under std140\n" + lines + "1 struct changed"));
  CHECK(outcome.status == status);
}

TEST_CASE("diff stays short when one member moves a long struct by many amounts, in many holders") {
  std::string header = "struct Inner {\nfloat first;\n";
  for (int group = 0; group < 20; ++group)
    header += fmt::format("float a{0}; float2 b{0}; float c{0}; float3 d{0}; float e{0};\n", group);
  header += "};\n";
  for (int holder = 0; holder < 12; ++holder)
    header += fmt::format("cbuffer C{0} : register(b{0}) {{ Inner in{0}; float4 last{0}; }};\n", holder);
  header += "StructuredBuffer<Inner> all : register(t0);\n";
  const Repository project{{"shared.hlsli", header},
                           {"a.hlsl", "#include \"shared.hlsli\"\n[numthreads(1, 1, 1)] void main() {}"}};
  project.edit("shared.hlsli", "float first;", "float first; float4 more; float most;");
  const std::string report = project.diff();
  CHECK_THAT(report, StartsWith("  Inner (shared.hlsli:1), in 1 shader\n") &&
                         ContainsSubstring("and 9 more structs that follow"));
  CHECK(std::ranges::count(report, '\n') <= 25);
}

TEST_CASE("diff says nothing of comments, line endings, bodies and names of types") {
  const Repository project{{"h.h", "struct A { vec4 x; };\nlayout(binding = 0) uniform U { A a; } u;\n"},
                           {"a.comp", compute_with("#include \"h.h\"")},
                           {"broken.comp", compute_with("#include \"h.h\"\n#include \"absent.h\"")}};
  project.write("h.h",
                "\xEF\xBB\xBF// new\r\n\r\nstruct A { vec4 x; };  /* é */\r\n"
                "\tlayout(binding = 0) uniform U { A a; } u;\r\n");
  project.edit("a.comp", "main() {}", "main() { float y = u.a.x.y; }");
  CHECK(project.diff().empty());
  CHECK(project.diff({"--format", "markdown"}).empty());
  CHECK(project.check() == 0);
  project.write("h.h", "struct B { vec4 x; };\nlayout(binding = 0) uniform U { B a; } renamed;\n");
  project.edit("a.comp", "u.a", "renamed.a");
  CHECK(project.diff({"a.comp"}).empty());
}

TEST_CASE("diff keeps structs of one name in two files apart") {
  const std::string shader = compute_with("layout(binding = 0) uniform U { float a; } u;");
  const Repository project{{"x/a.comp", shader}, {"y/a.comp", shader}, {"z/a.comp", shader}};
  project.edit("x/a.comp", "float a;", "float a; float b;");
  project.edit("y/a.comp", "float a;", "float a; float b;");
  CHECK(project.diff() ==
        "  U (x/a.comp:2), in 1 shader: size 4 -> 8 under std140\n+   float b at 4\n"
        "  U (y/a.comp:2), in 1 shader: size 4 -> 8 under std140\n+   float b at 4\n"
        "2 structs changed since HEAD, in 2 shaders\n");
}

TEST_CASE("diff gives the slots that were changed, added or removed, and those that the compiler moved") {
  const Repository project{{"shadelens.json", R"({"targets": ["d3d12"]})"},
                           {"a.hlsl",
                            "Texture2D first;\n"
                            "Texture2D second;\n"
                            "RWBuffer<float4> result : register(u0);\n"
                            "SamplerState gone : register(s0);\n"
                            "[numthreads(1, 1, 1)] void main() { result[0] = second[uint2(0, 0)]; }\n"}};
  project.edit("a.hlsl", "(u0)", "(u1, space2)");
  project.edit("a.hlsl", "SamplerState gone : register(s0)", "Buffer<float> fresh[2] : register(t7)");
  project.edit("a.hlsl", "= second", "= first[uint2(0, 0)] + second");
  CHECK(project.diff() ==
        "~ first (a.hlsl:1), in 1 shader: no slot -> t0 on d3d12\n"
        "~ second (a.hlsl:2), in 1 shader: t0 -> t1 on d3d12\n"
        "~ result (a.hlsl:3), in 1 shader: u0 -> u1, space2 on d3d12\n"
        "+ fresh (a.hlsl:4), in 1 shader: added at t7..t8 on d3d12\n"
        "- gone (a.hlsl:4), in 1 shader: removed from s0 on d3d12\n"
        "5 slots changed since HEAD, in 1 shader\n");
  CHECK(project.check() == 1);
  CHECK(project.diff_json()["slots"][2]["moves"][0]["new"] ==
        Json::parse(R"({"kind": "storage-texel-buffer", "class": "u", "space": 2, "index": 1, "count": 1})"));
}

TEST_CASE("diff compares buffers of plain values, and structs that are loaded from raw buffers") {
  const Repository project{{"shadelens.json", R"({"targets": ["d3d12"]})"},
                           {"a.hlsl",
                            "struct V { float a; };\n"
                            "ByteAddressBuffer raw : register(t0);\n"
                            "RWStructuredBuffer<float4> plain : register(u0);\n"
                            "[numthreads(1, 1, 1)] void main() { plain[0] = raw.Load<V>(0).a; }\n"}};
  project.edit("a.hlsl", "float a;", "int z; float a;");
  project.edit("a.hlsl", "<float4>", "<float3>");
  CHECK_THAT(project.diff(), ContainsSubstring("+   int z at 0\n~   float a: offset 0 -> 4\n") &&
                                 ContainsSubstring("plain (a.hlsl:3), in 1 shader: size 16 -> 12"));
}

TEST_CASE("diff says which shader no longer compiles, and still gives what it knows") {
  const Repository project = with_block("float a;");
  project.edit("a.comp", "main() {}", "main() { typo; }");
  CHECK_THAT(project.diff(), StartsWith("! a.comp no longer compiles, so more may have moved: a.comp:3: ") &&
                                 ContainsSubstring("typo") &&
                                 ContainsSubstring("1 shader could not be compared"));
  CHECK(project.check() == 2);
  project.edit("a.comp", "float a;", "vec2 a;");
  CHECK_THAT(project.diff(), ContainsSubstring("vec2 a at 0: was float a"));
  CHECK(project.check() == 1);
}

TEST_CASE("diff calls a layout unknown when either version's is") {
  const Repository project = with_block("float a[COUNT]; float b;");
  project.edit("a.comp", "float b;", "float b; float c;");
  CHECK_THAT(project.diff(), StartsWith("? the layout of U in a.comp is unknown in both versions: "));
  project.edit("a.comp", "COUNT", "2");
  CHECK_THAT(project.diff(), StartsWith("? the layout of U in a.comp is unknown at HEAD: "));
  CHECK(project.diff_json()["unknown"][0]["side"] == "old");
  CHECK(project.check() == 2);
}

TEST_CASE("diff compares only the members of a block that OpenGL's driver lays out") {
  const Repository project{
      {"shadelens.json", R"({"targets": ["opengl"]})"},
      {"a.comp", compute_with("uniform U { float a; } u; uniform sampler2D t; uniform int n;")}};
  project.edit("a.comp", "main() {}", "main() { u.a; }");
  CHECK(project.diff().empty());
  project.edit("a.comp", "float a;", "float a; int b;");
  CHECK_THAT(project.diff(), ContainsSubstring("under shared\n+   int b\n"));
}

TEST_CASE("diff names the twins that did not follow") {
  needs_libclang();
  const Repository project{
      {"a.comp",
       compute_with(
           "// shadelens: host host.h Params\nlayout(binding = 0) uniform U { float a; float b; } u;")},
      {"host.h", "struct Params { float a; float b; };\n"}};
  project.edit("a.comp", "float a;", "float a; int n;");
  CHECK_THAT(project.diff(), ContainsSubstring("!   the C++ twin Params in host.h did not follow: 'n' ") &&
                                 ContainsSubstring("1 twin did not follow"));
  project.edit("host.h", "float a;", "float a; int n;");
  CHECK_THAT(project.diff(), !ContainsSubstring("twin"));
  CHECK(project.diff_json()["structs"][0]["twins"][0]["verdict"] == "agrees");
}

TEST_CASE("diff's Markdown keeps the names of files and revisions as text") {
  const Repository project = with_block("float a;");
  project.git({"tag", "<b>@team"});
  project.write("```<img>[x](y)\n# z.comp", compute_with(""));
  const std::string report = project.run({"diff", "<b>@team", "--format", "markdown"}).out;
  CHECK_THAT(report,
             StartsWith("### Shader layouts\n\nNo byte or slot moved since ") && !ContainsSubstring("team"));
  CHECK(report.ends_with("\n\n````diff\n+ ```<img>[x](y)\uFFFD# z.comp is a new file\n````\n"));
}

}  // namespace tests
