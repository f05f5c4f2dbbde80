// Pairs that nobody stated. Offsets follow from the GLSL specification, DXC's packing and the x86-64 ABIs.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

/// `origin` is at 16, and C++ has it at 4.
constexpr const char* torch_block =
    "layout(binding = 0) uniform Torch { float reach; vec3 origin; float heat; };";
constexpr const char* torch_members = "{ float reach; float origin[3]; float heat; }";

std::string compute_shader(std::string_view declarations) {
  return fmt::format("#version 450\n{}\nvoid main() {{}}\n", declarations);
}

std::string loading(std::string_view name) { return fmt::format("const char* shader = \"{}\";\n", name); }

/// "file type" for each twin. Finding needs no compiler, so none is loaded.
Strings twins_of(const Project& project, const std::string& shader) {
  Strings twins;
  const Json units = project.inspect({shader, "--libclang", project.folder().path("absent")});
  for (const Json& resource : units.at(0).at("resources")) {
    for (const Json& twin : resource.value("host", Json()))
      twins.push_back(fmt::format("{} {}", twin.value("file", ""), twin.value("type", "")));
  }
  return twins;
}

TEST_CASE("a found pair that differs is a warning, which says why and how to undo it", "[host]") {
  needs_libclang();
  const Project project{
      {"shaders/torch.comp", compute_shader(torch_block)},
      {"src/app.cpp", fmt::format("struct Torch {};\n{}", torch_members, loading("torch.comp.spv"))}};
  const Json found = project.lint();
  REQUIRE(found.size() == 1);
  CHECK(found[0]["rule"] == "host-mismatch");
  CHECK(found[0]["severity"] == "warning");
  CHECK(found[0]["message"] ==
        "'origin' is at byte 16 in the shader, and is at 4 in the C++ Torch. Give both the same members and "
        "padding. They were paired because app.cpp names torch.comp, and the types have one name, and the "
        "members have the same names; if they are no pair, write '// shadelens: host none' above the shader's "
        "struct");

  SECTION("a stated pair is an error") {
    project.folder().write(
        "shaders/torch.comp",
        compute_shader(fmt::format("// shadelens: host ../src/app.cpp Torch\n{}", torch_block)));
    const Json stated = project.lint();
    REQUIRE(stated.size() == 1);
    CHECK(stated[0]["severity"] == "error");
  }
  SECTION("a stated pair wins") {
    project.folder().write("src/other.h",
                           "struct Other { float reach; alignas(16) float origin[3]; float heat; };");
    project.folder().write("shadelens.json", R"({"host": {"pairs": {"Torch": "src/other.h Other"}}})");
    CHECK(project.findings().empty());
  }
  SECTION("a comment undoes it") {
    project.folder().write("shaders/torch.comp",
                           compute_shader(fmt::format("// shadelens: host none\n{}", torch_block)));
    CHECK(project.findings().empty());
  }
  SECTION("the settings undo it") {
    project.folder().write("shadelens.json", GENERATE(R"({"host": {"pairs": {"Torch": "none"}}})",
                                                      R"({"host": {"find": false}})"));
    CHECK(project.findings().empty());
  }
}

TEST_CASE("a struct in a header that both sides include is its own twin", "[host]") {
  needs_libclang();
  const Project project{{"shared/wind.h", "struct Wind {\n  float speed;\n  float gusts[2];\n};\n"},
                        {"grass.hlsl",
                         "#include \"shared/wind.h\"\ncbuffer Frame : register(b0) { Wind wind; };\n"
                         "float4 main() : SV_Target { return wind.speed; }\n"}};
  CHECK(project.findings().empty());
  project.folder().write("src/app.cpp", "#include \"wind.h\"\n");
  CHECK(project.findings() == Strings{"host-mismatch shared/wind.h:3"});
  CHECK_THAT(project.message(), ContainsSubstring("because both sides include wind.h"));
}

TEST_CASE("a program names a shader in many ways", "[host]") {
  const auto [shader, text] = GENERATE(table<std::string, std::string>({
      {"fx/torch.comp", R"(load(folder + "fx/torch.comp.spv");)"},
      {"fx/torch.comp", R"(load(L"Fx\\Torch.spv");)"},
      {"fx/torch.comp.glsl", R"(load(shaders["torch.comp"]);)"},
      {"fx/torch.comp", "#include \"compiled/torch.h\""},
      {"fx/torch.comp", "#include \"torch_fast.inc\""},
  }));
  // Alike in too few members for the names alone to pair them.
  const std::string members = "struct Uniforms { float reach, where[3], heat, fuel; };\n";
  const Project project{{shader, compute_shader(torch_block)}, {"app.cpp", members}};
  CHECK(twins_of(project, shader).empty());
  project.folder().write("app.cpp", members + text);
  CHECK(twins_of(project, shader) == Strings{"app.cpp Uniforms"});
}

TEST_CASE("a name means the shader whose folder it gives", "[host]") {
  const std::string members = "struct Uniforms { float reach, where[3], heat, fuel; };\n";
  const Project project{{"day/draw.comp", compute_shader(torch_block)},
                        {"night/draw.comp", compute_shader(torch_block)},
                        {"app.cpp", members + loading("night/draw.comp.spv")}};
  CHECK(twins_of(project, "day/draw.comp").empty());
  CHECK(twins_of(project, "night/draw.comp") == Strings{"app.cpp Uniforms"});
  project.folder().write("app.cpp", members + loading("night/draw_%s.comp.spv"));
  CHECK(twins_of(project, "night/draw.comp").empty());
}

TEST_CASE("an entry point's name ties a file to its shader", "[host]") {
  const Project project{
      {"a.hlsl",
       "cbuffer Torch { float reach; float3 origin; float heat; };\n[numthreads(1, 1, 1)] void Flicker() {}"},
      {"app.cpp", "struct Constants { float reach, where[3], heat, fuel; };\n" + loading("Flicker")}};
  CHECK(twins_of(project, "a.hlsl") == Strings{"app.cpp Constants"});
}

TEST_CASE("structs are found however they are declared", "[host]") {
  const auto [file, text, type] = GENERATE(table<std::string, std::string, std::string>({
      {"a.h", "struct Torch @;", "Torch"},
      {"a.h", "\xEF\xBB\xBF// é\r\nstruct alignas(16) Light final\r\n@;", "Light"},
      {"a.c", "typedef struct @ Light;", "Light"},
      {"a.cpp", "class App { public: int frames{0}; struct @ light; };", "App::light"},
      {"a.cpp", "void App::draw() { if (c == '{') { __declspec(align(16)) struct Light @; } }", "Light"},
      {"a.cpp", "void a() { struct L @; }\nvoid b() { struct L { int n; }; }", "a::L"},
      {"a.cpp", "auto* glsl = R\"s(\nstruct Torch { float reach, origin, heat; };\n)s\";\nstruct Light @;",
       "Light"},
      {"a.cpp", "XM_ALIGNED_STRUCT(16) Light @;", "Light"},
      {"a.rs", "#[repr(C)]\npub(crate) struct Light { pub reach: f32, origin: [f32; 3], heat: f32 }", "Light"},
      {"a.cs",
       "class App { int N { get; set; } struct Light { public float reach; public Vector3 origin; "
       "public float heat; } }",
       "Light"},
  }));
  std::string declared = text;
  if (declared.contains('@')) declared.replace(declared.find('@'), 1, torch_members);
  const Project project{{"t.comp", compute_shader(torch_block)}, {file, declared}};
  CHECK(twins_of(project, "t.comp") == Strings{file + " " + type});
}

TEST_CASE("nothing is paired without one clearly best candidate", "[host]") {
  const Project project{{"t.comp", compute_shader(torch_block)}};
  SECTION("two are equally like it, though the bytes of one agree") {
    project.folder().write("a.h", fmt::format("struct Torch {};", torch_members));
    project.folder().write("b.h", "struct Torch { float reach; alignas(16) float origin[3]; float heat; };");
  }
  SECTION("only the bytes agree") {
    project.folder().write("a.cpp",
                           "struct Other { float a; alignas(16) float b[3]; float c; };" + loading("t.comp"));
  }
  SECTION("only the name agrees") { project.folder().write("a.h", "struct Torch { int id; int owner; };"); }
  SECTION("it is vendored") {
    project.folder().write(GENERATE("third_party/a/a.h", "External/a.h", "src/vendor/a.h"),
                           fmt::format("struct Torch {};", torch_members));
  }
  SECTION("it holds more than data") {
    project.folder().write("a.h",
                           "struct Name { std::string text; };\n"
                           "struct Torch { float reach; float origin[3]; float heat; Name name; };");
  }
  SECTION("it belongs to a program that loads another shader") {
    project.folder().write("other.comp", compute_shader(""));
    project.folder().write("a.cpp", fmt::format("struct Torch {};{}", torch_members, loading("other.comp")));
  }
  SECTION("it is in a header that only shaders include") {
    project.folder().write("other.comp", compute_shader("#include \"a.h\""));
    project.folder().write("a.h", fmt::format("struct Torch {};", torch_members));
  }
  CHECK(twins_of(project, "t.comp").empty());
}

TEST_CASE("a struct that has drifted in the program that loads the shader beats a likelier one elsewhere",
          "[host]") {
  const Project project{{"t.comp", compute_shader(torch_block)},
                        {"old.h", fmt::format("struct Torch {};", torch_members)},
                        {"app.cpp", "struct Uniforms { float heat, reach, fuel; };" + loading("t.comp.spv")}};
  CHECK(twins_of(project, "t.comp") == Strings{"app.cpp Uniforms"});
}

TEST_CASE("a lone member is not paired with the middle of another shader's struct", "[host]") {
  const Project project{
      {"cull.comp", compute_shader("layout(push_constant) uniform Push { uint model, views, first; };")},
      {"draw.comp", compute_shader("layout(push_constant) uniform Push { uint views; };")},
      {"app.cpp",
       "struct Push { unsigned model, views, first; };\n"
       "const char* shaders[] = {\"cull.comp\", \"draw.comp\"};"}};
  CHECK(twins_of(project, "cull.comp") == Strings{"app.cpp Push"});
  CHECK(twins_of(project, "draw.comp").empty());
}

TEST_CASE("each kind of buffer takes the struct that is named for it", "[host]") {
  const Project project{
      {"t.comp", compute_shader("layout(binding = 0) uniform A { mat4 world; };\n"
                                "layout(push_constant) uniform B { mat4 world; } b;\n"
                                "struct Spark { vec4 pos; vec4 vel; };\n"
                                "layout(binding = 1) buffer C { uint count; Spark sparks[]; };")},
      {"app.cpp",
       "struct UniformData { float world[16]; };\nstruct PushBlock { float world[16]; };\n"
       "struct Particle { float position[4], velocity[4]; };\nstruct Ember { float pos[4], vel[4]; };\n" +
           loading("t.comp")}};
  CHECK(twins_of(project, "t.comp") == Strings{"app.cpp UniformData", "app.cpp PushBlock", "app.cpp Ember"});
}

TEST_CASE("a drift is reported on the member that it is about", "[host]") {
  needs_libclang();
  const auto [members, start] = GENERATE(table<std::string, std::string>({
      {"float a, added, b, c, d;", "'b' is at byte 4 in the shader, and is at 8"},
      {"float a, c, d;", "'b' is at byte 4 in the shader, where the C++ Data has 'c', which is at 8"},
      {"float a, b, d, c;", "'c' is at byte 8 in the shader, and is at 12"},
      {"float a, b; int c; float d;", "'c' is float at byte 8"},
      {"float a, b, c;", "'d' is float at byte 12 in the shader, and the C++ Data ends at 12"},
  }));
  const Project project{{"t.comp", compute_shader("layout(binding = 0) uniform Data { float a, b, c, d; };")},
                        {"app.cpp", fmt::format("struct Data {{ {} }};", members)}};
  CHECK_THAT(project.message(), Catch::Matchers::StartsWith(start));
}

TEST_CASE("a drift is reported where it begins, though only a later member proves it", "[host]") {
  needs_libclang();
  const auto [members, start] = GENERATE(table<std::string, std::string>({
      {"float tint[3], world[16], view[16];", "'tint' is vec4 at byte 0 in the shader, and runs into 'world'"},
      {"float tint[4], world[4], camera[16];",
       "'world' is mat4 at byte 16 in the shader, and runs into 'camera'"},
      {"float tint[4], added[16], worldMatrix[16], view[16];",
       "'world' is at byte 16 in the shader, and 'worldMatrix' is at 80"},
      {"float worldMatrix[16], view[16];",
       "'tint' is at byte 0 in the shader, where the C++ Data has 'worldMatrix'"},
      {"float tint[4], worldToView[16], worldMatrix[16], view[16];",
       "'view' is at byte 80 in the shader, and is at 144"},
      {"float tint[4], worldMatrix[4], viewMatrix[12];",
       "'world' is mat4 at byte 16 in the shader, and runs into 'viewMatrix'"},
      {"float tint[3], glow, world[16], added, view[16];", "'view' is at byte 80 in the shader, and is at 84"},
  }));
  const Project project{
      {"t.comp", compute_shader("layout(binding = 0) uniform Data { vec4 tint; mat4 world, view; };")},
      {"app.cpp", fmt::format("struct Data {{ {} }};", members)}};
  CHECK_THAT(project.message(), Catch::Matchers::StartsWith(start));
}

TEST_CASE("members whose names are alike only crosswise have changed places", "[host]") {
  needs_libclang();
  const Project project{
      {"t.comp", compute_shader("layout(binding = 0) uniform Data { vec4 sunColor, sunPlace; };")},
      {"app.cpp", "struct Data { float place[4], color[4]; };" + loading("t.comp")}};
  CHECK_THAT(project.message(),
             ContainsSubstring("'sunColor' is at byte 0 in the shader, and 'color' is at 16"));
  project.folder().write("app.cpp", "struct Data { float sunTint[4], color[4]; };" + loading("t.comp"));
  CHECK(twins_of(project, "t.comp") == Strings{"app.cpp Data"});
  CHECK(project.findings().empty());
}

TEST_CASE("an array after the end of a found struct may be written apart", "[host]") {
  needs_libclang();
  const Project project{
      {"t.comp", compute_shader("layout(binding = 0) uniform Data { vec4 sun, sky; vec4 stars[8]; };")},
      {"app.cpp", "struct Data { float sun[4], sky[4]; };"}};
  CHECK(twins_of(project, "t.comp") == Strings{"app.cpp Data"});
  CHECK(project.findings().empty());
}

TEST_CASE("a Vulkan program is not held against a layout that is a guess of D3D's", "[host]") {
  needs_libclang();
  // Each takes 20 bytes on D3D, and 32 on Vulkan.
  const Project project{{"a.hlsl",
                         "struct Ball { float4 place; int id; };\nStructuredBuffer<Ball> balls;\n"
                         "float4 main() : SV_Target { return balls[0].place; }"}};
  const std::string ball = "struct Ball { float place[4]; int id, pad[3]; };\n" + loading("a.hlsl");
  project.folder().write("app.cpp", ball + "void draw(ID3D12Device*);");
  CHECK(project.findings() == Strings{"host-mismatch a.hlsl:1"});
  project.folder().write("app.cpp", ball + "void draw(VkDevice);");
  CHECK(project.findings().empty());
  CHECK(project.findings({"--target", "d3d12"}) == Strings{"host-mismatch a.hlsl:1"});
}

TEST_CASE("inspect says that there is no twin in the program's own language", "[host]") {
  const Project project{{"t.comp", compute_shader(torch_block)}, {"main.rs", "fn main() {}"}};
  CHECK_THAT(project.run({"inspect", "t.comp"}).out, ContainsSubstring("no Rust twin"));
}

TEST_CASE("found pairs that cannot be checked fail no run", "[host]") {
  const Project project{{"a.comp", compute_shader(torch_block)},
                        {"b.comp", compute_shader(torch_block)},
                        {"app.cpp", "struct Torch { float reach; Missing origin; float heat; };"}};
  SECTION("without libclang, one note says how to get it") {
    const std::string absent = project.folder().path("absent");
    CHECK_THAT(project.message({"--libclang", absent}), ContainsSubstring("Install it"));
    CHECK(project.run({"lint", "--strict", "--libclang", absent}).status == 0);
    project.folder().write("b.comp",
                           compute_shader(fmt::format("// shadelens: host app.cpp Torch\n{}", torch_block)));
    CHECK(project.findings({"--libclang", absent}) == Strings{"checks-limited b.comp:2"});
    CHECK(project.run({"lint", "--strict", "--libclang", absent}).status == 1);
  }
  SECTION("an unknown layout is only a hint") {
    needs_libclang();
    CHECK(project.findings().empty());
    const Outcome outcome = project.run({"lint", "--strict"});
    CHECK(outcome.status == 0);
    CHECK_THAT(outcome.out, ContainsSubstring("hint: 'Torch' is not checked against the C++ Torch"));
  }
}

}  // namespace
}  // namespace tests
