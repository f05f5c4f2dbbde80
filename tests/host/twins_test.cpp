// Shaders against the C++ that fills them. Offsets follow from the GLSL specification, DXC's packing and the
// x86-64 System V ABI.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <ranges>

#include "tests/support/lsp_client.hpp"
#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* plain_math = R"(
#include <stdint.h>
struct V2 { float x, y; };
struct V3 { float x, y, z; };
struct V4 { float x, y, z, w; };
)";

constexpr const char* lamp_shader = R"(#version 450
// shadelens: host lamp.h LampData
layout(binding = 0) uniform Lamp {
  float reach;
  vec3 origin;
};
void main() {}
)";
constexpr const char* tight_lamp = "struct LampData {\n  float reach;\n  float origin[3];\n};\n";
constexpr const char* aligned_lamp = "struct LampData { float reach; alignas(16) float origin[3]; };\n";
constexpr const char* lamp_message =
    "'origin' is at byte 16 in the shader, and is at 4 in the C++ LampData. Give both the same members and "
    "padding";

struct Twins {
  std::string shader;   // the comment goes in place of `@`, or else above it all
  std::string cpp;      // declares T
  std::string finding;  // part of "RULE: MESSAGE"; empty when they agree
};

std::string uniforms(std::string_view members) {
  return fmt::format("layout(std140, binding = 0) uniform B {{ {} }};", members);
}

/// One run for all, since most of the time goes into the C++ headers.
void check_twins(std::string_view extension, std::string cpp, const std::vector<Twins>& all,
                 const std::string& settings = "{}") {
  const Project project{{"shadelens.json", settings}};
  const bool is_glsl = extension == "comp";
  for (const auto& [index, each] : all | std::views::enumerate) {
    cpp += fmt::format("namespace n{} {{\n{}\n}}\n", index, each.cpp);
    std::string shader = each.shader.contains('@') ? each.shader : "@" + each.shader;
    shader.replace(shader.find('@'), 1, fmt::format("\n// shadelens: host all.cpp n{}::T\n", index));
    project.folder().write(fmt::format("{}.{}", index, extension),
                           fmt::format("{}{}\n{}void main() {{}}\n", is_glsl ? "#version 450\n" : "", shader,
                                       is_glsl ? "" : "[numthreads(1, 1, 1)] "));
  }
  project.folder().write("all.cpp", cpp);
  std::map<std::string, std::string> found;
  for (const Json& finding : project.lint())
    found[finding.value("file", "")] += finding.value("rule", "") + ": " + finding.value("message", "");
  for (const auto& [index, each] : all | std::views::enumerate) {
    INFO(each.shader << "\n" << each.cpp);
    const std::string& actual = found[fmt::format("{}.{}", index, extension)];
    if (each.finding.empty()) {
      CHECK(actual == each.finding);
    } else {
      CHECK_THAT(actual, ContainsSubstring(each.finding));
    }
  }
}

/// The first set that has this many. The C++ is read after the shader's own findings are out.
Json diagnostics_numbering(LspClient& client, const std::string& name, std::size_t count) {
  while (true) {
    if (Json all = client.diagnostics(name); all.size() == count) return all;
  }
}

}  // namespace

TEST_CASE("a moved member is reported with both offsets and the C++ field", "[host]") {
  needs_libclang();
  const Project project{{"lamp.comp", lamp_shader}, {"lamp.h", tight_lamp}};
  const Json findings = project.lint();
  REQUIRE(findings.size() == 1);
  CHECK(findings[0]["rule"] == "host-mismatch");
  CHECK(findings[0]["line"] == 5);
  CHECK(findings[0]["message"] == lamp_message);
  CHECK(findings[0]["related"][0]["file"] == "lamp.h");
  CHECK(findings[0]["related"][0]["line"] == 3);
  CHECK(findings[0]["related"][0]["column"] == 9);
  CHECK(project.run({"lint"}).status == 1);
  const Json sarif = Json::parse(project.run({"lint", "--format", "sarif"}).out);
  CHECK(sarif.at("/runs/0/results"_json_pointer)
            .back()
            .at("/relatedLocations/0/physicalLocation/region/startLine"_json_pointer) == 3);
}

TEST_CASE("bytes and scalar types decide, and names show what has moved", "[host]") {
  needs_libclang();
  check_twins(
      "comp", plain_math,
      {
          {uniforms("vec3 heading; float pace;"), "struct T { V3 axis; float rate; };", ""},
          {uniforms("float a; vec3 b; uint c;"), "struct T { float d; V3 e; uint32_t f; };",
           "'b' is at byte 16 in the shader, and 'e' is at 4"},
          {uniforms("vec4 warm; vec4 cool;"), "struct T { V4 m_cool, m_warm; };",
           "'warm' is at byte 0 in the shader, and is at 16"},
          {uniforms("vec4 a;"), "struct T { V4 a; int more; };", ""},
          {uniforms("vec4 a; float b;"), "struct T { V4 a; };", "'b' is float at byte 16 in the shader"},
          {uniforms("float a;"), "struct T { int a; };", "has int a at 0"},
          {uniforms("float a;"), "struct T { double a; };", "has double a at 0, of size 8"},
          {uniforms("uint a;"), "struct T { int a; };", ""},
          {uniforms("vec4 a;"), "struct T { V3 b; float c; };", ""},
          {uniforms("vec4 a; float b;"), "struct T { V3 a; alignas(16) float b; };", "padding at 12"},
          {uniforms("bool on; float a;"), "struct T { bool on; float a; };", "has bool on at 0, of size 1"},
          {uniforms("bool on;"), "struct T { uint32_t on; };", ""},
          {uniforms("int mode;"), "enum class E { a }; struct T { E mode; };", ""},
          {uniforms("int mode; int n;"), "enum class E : uint8_t { a }; struct T { E mode; int n; };",
           "of size 1"},
          {uniforms("uint colour;"), "struct T { uint8_t r, g, b, a; };", ""},
          {uniforms("uint flags; float a;"), "struct T { unsigned lit : 1, kind : 3; float a; };", ""},
          {uniforms("float a; vec3 b;"), "struct T { float a; float _pad[3]; V3 b; };", ""},
          {uniforms("float a; float pad0; vec2 b;"), "struct T { float a; alignas(8) V2 b; };", ""},
          {uniforms("float a; float b;"), "struct T { float c; float pad; float d; };", "has float pad at 4"},
          {uniforms("float a; float b;"), "struct T { float leftPaddle, textPadding; };", ""},
          {uniforms("float textPadding; float a;"), "struct T { int textPadding; float a; };",
           "has int textPadding"},
          {uniforms("float a[4];"), "struct T { float a[4]; };", "has a stride of 16 in the shader"},
          {uniforms("float a[4];"), "struct T { V4 a[4]; };", ""},
          {uniforms("vec4 a[2];"), "struct T { float a[8]; };", ""},
          {uniforms("vec4 a[4];"), "struct T { V4 a[3]; };", "'a[3]' is vec4 at byte 48"},
          {uniforms("mat3 m;"), "struct T { float m[3][3]; };", "has a stride of 16 in the shader"},
          {uniforms("mat3 m;"), "struct T { V4 m[3]; };", ""},
          {uniforms("vec2 a; vec2 b;"), "struct T { struct { V2 a; }; union { V2 b; int raw[2]; }; };", ""},
          {uniforms("vec4 a; float b;"), "struct Base { V4 a; }; struct T : Base { float b; };", ""},
          {uniforms("float a;"), "struct T { virtual ~T(); float a; };", "is at 8"},
          {uniforms("float a; double b;"),
           "#pragma pack(push, 4)\nstruct T { float a; double b; };\n#pragma pack(pop)", "is at 4"},
          {"struct L { vec3 p; };\n@" + uniforms("L lights[2];"),
           "struct L { V3 p; }; struct T { L lights[2]; };",
           "has a stride of 16 in the shader, and 'lights' at 0 has 12"},
          {"struct L { vec3 p; float q; };\n@" + uniforms("float a; L l;"),
           "struct T { float a; struct alignas(16) { V3 p; float q; } l; };", ""},
          {"struct S { vec3 p; }; layout(std430, binding = 0) buffer B { S all[]; };", "struct T { V3 p; };",
           "each S takes 16 bytes in the shader, and each n33::T takes 12"},
          {"struct S { vec3 p; };\n@layout(std430, binding = 0) buffer B { S all[]; };",
           "struct alignas(16) T { V3 p; };", ""},
          {"layout(std430, binding = 0) buffer B { uint count; vec4 all[]; }; // shadelens: ignore "
           "ssbo-unresolved\n",
           "struct T { uint32_t count; };", ""},
          {"layout(push_constant) uniform B { layout(offset = 64) vec4 tint; };", "struct T { V4 tint; };", ""},
          {"layout(push_constant) uniform B { layout(offset = 64) vec4 tint; };",
           "struct T { float m[16]; V4 tint; };", ""},
          {"layout(push_constant) uniform B { layout(offset = 64) vec4 tint; };",
           "struct T { float m[16]; V4 fog, tint; };", "'tint' is at byte 64 in the shader, and is at 80"},
          {uniforms("vec2 zoom; float glyphZoom;"), "struct T { V2 view; float zoom; };", ""},
      });
}

TEST_CASE("glm and SIMD types are read as the compiler lays them out", "[host]") {
  needs_libclang();
  check_twins("comp",
              "#include <array>\n#include <glm/mat3x3.hpp>\n#include <glm/mat4x4.hpp>\n"
              "typedef float Simd __attribute__((vector_size(16)));\n"
              "struct Rows { Simd r[4]; };\n"
              "struct Cells { union { struct { float _11, _12, _21, _22; }; float m[2][2]; }; };\n",
              {
                  {uniforms("mat4 m; vec3 a; float b; ivec2 c;"),
                   "struct T { glm::mat4 m; glm::vec3 a; float b; glm::ivec2 c; };", ""},
                  {uniforms("vec3 a; vec3 b;"), "struct T { glm::vec3 a, b; };", "is at 12"},
                  {uniforms("vec3 x; vec3 y;"), "struct T { glm::vec3 a, b; };", "'b' is at 12"},
                  {uniforms("vec3 a; vec3 b;"), "struct T { alignas(16) glm::vec3 a, b; };", ""},
                  {uniforms("mat3 m;"), "struct T { glm::mat3 m; };", "'m' at 0 has 12"},
                  {uniforms("mat3 m;"), "struct T { glm::mat3x4 m; };", ""},
                  {uniforms("uvec4 a;"), "struct T { glm::vec4 a; };", "has glm::vec4 a at 0"},
                  {uniforms("vec4 a[3];"), "struct T { std::array<glm::vec4, 3> a; };", ""},
                  {uniforms("vec2 a[3];"), "struct T { std::array<glm::vec2, 3> a; };", "'a' at 0 has 8"},
                  {uniforms("mat4 m;"), "using T = glm::mat4;", ""},
                  {uniforms("float a; mat4 m; vec3 v;"), "struct T { float a; Rows m; Simd v; };", ""},
                  {uniforms("vec4 cells;"), "struct T { Cells cells; };", ""},
                  {uniforms("vec2 a; vec4 b;"),
                   "__declspec(align(16)) struct V { float v[4]; }; struct T { glm::vec2 a; V b; };", ""},
              });
}

TEST_CASE("HLSL and Slang buffers have twins too", "[host]") {
  needs_libclang();
  const std::vector<Twins> all{
      {"cbuffer B : register(b0) { float a; float3 b; };", "struct T { float a; V3 b; };", ""},
      {"cbuffer B : register(b0) { float2 a; float3 b; };", "struct T { V2 a; V3 b; };",
       "'b' is at byte 16 in the shader, and is at 8"},
      {"struct S { float a[2]; float b; }; ConstantBuffer<S> s;", "struct T { V4 c; float d, b; };", ""},
      {"struct S { float3 a; };\n@StructuredBuffer<S> s;", "struct T { V3 a; };", ""},
      {"struct S { float3 a; }; StructuredBuffer<S> s;", "struct alignas(16) T { V3 a; };",
       "each S takes 12 bytes in the shader"},
  };
  for (const char* extension : {"hlsl", "slang"})
    check_twins(extension, plain_math, all, R"({"targets": "d3d12"})");
}

TEST_CASE("a layout that clang had to guess is unknown, with the reason", "[host]") {
  needs_libclang();
  const std::string shader = uniforms("float a; float b;");
  check_twins(
      "comp", "#include \"absent.h\"\n",
      {
          {shader, "struct T { float a, b; };", ""},
          {shader, "struct T { float a = start(), b; void f(Absent); };", ""},
          {shader, "struct { float a, b; } T = {start(), 1};", ""},
          {shader, "struct U { float a, b; };\nU T{start()};", ""},
          {shader, "typedef Absent Real;\nReal T[2] = {1, 2};", "unknown type name 'Absent'"},
          {shader, "struct T { float a, b; } PACKED;", "PACKED may be a macro of the missing 'absent.h'"},
          {shader, "struct T { Real a, b; };", "unknown type name 'Real'\", and 'absent.h' cannot be found"},
          {shader, "typedef Absent Real;\nstruct T { Real a, b; };", "unknown type name 'Absent'"},
          {shader, "typedef Absent Real;\nstruct In { Real a; };\nstruct T { In in; float b; };",
           "unknown type name 'Absent'"},
          {shader, "struct T : Absent { float b; };", "expected class name"},
          {shader, "struct T { float a; alignas(WIDE) float b; };", "undeclared identifier 'WIDE'"},
          {shader, "struct alignas(WIDE) In { float a; };\nstruct T { In in; float b; };", "'WIDE'"},
          {shader, "struct T {\n  ALIGNED(16) float a;\n  float b;\n};", "checks-limited"},
          {shader, "struct T {\n#if EXTRA\n  float a;\n#endif\n  float b;\n};", "the macro EXTRA"},
          {shader, "#ifdef WIDE\nusing R = double;\n#else\nusing R = float;\n#endif\nstruct T { R a, b; };",
           "the macro WIDE"},
          {shader, "#if MANY\n#define N 2\n#else\n#define N 1\n#endif\nstruct T { float a[N], b; };",
           "the macro MANY"},
          {shader, "constexpr int n = COUNT;\nstruct T { float a[n], b; };", "checks-limited"},
          {shader, "enum E : Absent { e };\nstruct T { E a; float b; };", "checks-limited"},
          {shader, "struct U { float a, b; };", "has no type or variable of that name"},
      });
}

TEST_CASE("flags come from the compile command and the settings", "[host]") {
  needs_libclang();
  const Project project{
      {"lamp.comp", lamp_shader},
      {"lamp.h",
       "struct LampData {\n float reach;\n#ifdef PADDED\n float pad[3];\n#endif\n float origin[3];\n};"}};
  CHECK_THAT(project.message(), ContainsSubstring("which the build may define"));
  CHECK(project.run({"lint"}).status == 0);
  CHECK(project.run({"lint", "--strict"}).status == 1);

  project.folder().write("shadelens.json", R"({"host": {"flags": "-UPADDED"}})");
  CHECK(project.message() == lamp_message);
  project.folder().write("shadelens.json", R"({"host": {"flags": ["-DPADDED", "-fplugin=a.so"]}})");
  CHECK_THAT(project.message(), ContainsSubstring("'-fplugin=a.so' is not a flag that shadelens passes on"));

  project.folder().write("shadelens.json", "{}");
  const auto build_with = [&project](const std::string& command) {
    const Json entry{{"directory", project.folder().path()}, {"file", "lamp.cpp"}, {"command", command}};
    project.folder().write("build/compile_commands.json", Json::array({entry}).dump());
    return project.findings();
  };
  CHECK(build_with("g++ -Wall -c lamp.cpp") == Strings{"host-mismatch lamp.comp:5"});
  CHECK(build_with("g++ -D PADDED -o lamp.o -c lamp.cpp").empty());
  CHECK(build_with("cl.exe /nologo /DPADDED /std:c++17 /c lamp.cpp").empty());
  project.folder().write("compile_commands.json", "[]");
  CHECK(project.findings().empty());
  project.folder().write("compile_commands.json", "[{");
  CHECK_THAT(project.message(), ContainsSubstring("compile_commands.json is not a JSON list"));
}

TEST_CASE("cl's flags that define macros reach a twin", "[host]") {
  needs_libclang();
  const Project project{{"lamp.comp", lamp_shader},
                        {"lamp.h",
                         "struct LampData {\n float reach;\n#if defined(_DEBUG) && defined(__AVX2__)\n float "
                         "pad[3];\n#endif\n float origin[3];\n};"}};
  const auto build_with = [&project](const std::string& flags) {
    const Json entry{{"directory", "."}, {"file", "lamp.cpp"}, {"command", "cl.exe /c lamp.cpp " + flags}};
    project.folder().write("compile_commands.json", Json::array({entry}).dump());
    return project.findings();
  };
  CHECK(build_with("-MDd /arch:AVX2").empty());
  CHECK(build_with("-MD /arch:AVX2") == Strings{"host-mismatch lamp.comp:5"});
}

TEST_CASE("a kept result ends when a header changes or appears", "[host]") {
  needs_libclang();
  const Project project{{"lamp.comp", lamp_shader}, {"lamp.h", "#include \"deep.h\"\nusing LampData = Deep;"}};
  CHECK(project.findings() == Strings{"checks-limited lamp.comp:2"});
  project.folder().write("far/deep.h", "struct Deep { float reach, origin[3]; };");
  CHECK(project.findings() == Strings{"host-mismatch lamp.comp:5"});
  CHECK(project.findings() == Strings{"host-mismatch lamp.comp:5"});
  project.folder().write("far/deep.h", "struct Deep { float reach, pad[3], origin[3]; };");
  CHECK(project.findings().empty());
}

TEST_CASE("the settings pair local types, unnamed ones and shared headers", "[host]") {
  needs_libclang();
  const Project project{{"shadelens.json", R"({"host": {"sharedHeaders": "shared.h",
         "pairs": {"Local": "draw.cpp Sky", "nameless": "draw.cpp Pass::draw::fog", "Twice": "draw.cpp Twice"}}})"},
                        {"draw.cpp", R"(struct Pass { void draw(); };
        void Pass::draw() { struct Sky { int a; }; struct { int b; } fog; struct Twice {}; }
        void other() { struct Twice { int c; }; })"},
                        {"shared.h", R"(#ifdef __cplusplus
        struct vec2 { float x, y; };
        #else
        struct ShaderOnly { float e; };
        #endif
        struct Shared { float c; vec2 d; };)"},
                        {"a.comp", R"(#version 450
        #include "shared.h"
        layout(binding = 0) uniform Local { float a; };
        layout(binding = 1) uniform Unnamed { float b; } nameless;
        layout(binding = 2) uniform Twice { float f; };
        layout(binding = 3) uniform Holder { Shared s; ShaderOnly t; };
        layout(binding = 4) uniform Alone { float g; };
        void main() {})"}};
  CHECK(project.findings({"a.comp"}) == Strings{"host-mismatch a.comp:3", "host-mismatch a.comp:4",
                                                "checks-limited a.comp:5", "host-mismatch shared.h:6"});
  const Json resources = project.inspect({"a.comp"}).at(0).at("resources");
  CHECK(resources[0]["host"][0]["verdict"] == "differs");
  CHECK_THAT(resources[2]["host"][0]["unknown"],
             ContainsSubstring("Pass::draw::Twice at draw.cpp:2, other::Twice"));
  CHECK(resources[3]["host"].size() == 1);
  CHECK(resources[4].at("host").is_null());
  CHECK_THAT(project.run({"inspect", "a.comp"}).out, ContainsSubstring("no C++ twin"));
}

TEST_CASE("a comment that pairs nothing says so", "[host]") {
  needs_libclang();
  const auto message_of = [](std::string_view text) {
    return Project{{"a.comp", fmt::format("#version 450\n{}\nvoid main() {{}}", text)}}.message();
  };
  CHECK_THAT(message_of("// shadelens: host T\n" + uniforms("float a;")),
             ContainsSubstring("a path and then a type"));
  CHECK_THAT(message_of("// shadelens: host gone.h T\n" + uniforms("float a;")), ContainsSubstring("gone.h"));
  CHECK_THAT(message_of("// shadelens: host a.h T\nstruct S { float a; };"),
             ContainsSubstring("no buffer here holds it"));
  CHECK_THAT(message_of("// shadelens: host a.h T"), ContainsSubstring("above no struct"));
  for (const std::string word : {"hosts", "hots"})
    CHECK_THAT(message_of(fmt::format("// shadelens: {} a.h T\n{}", word, uniforms("float a;"))),
               ContainsSubstring("did you mean 'host'?"));

  const Project project{
      {"a.h", "template <class X> struct T { X a; };"},
      {"empty.hlsli", ""},
      {"plain.hlsl", "// shadelens: host a.h T\nStructuredBuffer<float3> s;"},
      {"include.hlsl", "// shadelens: host a.h T\n#include \"empty.hlsli\"\ncbuffer B { int a; };"},
      {"template.hlsl", "// shadelens: host a.h T<float>\ncbuffer B { float a; };"}};
  CHECK_THAT(project.run({"lint", "plain.hlsl"}).out, ContainsSubstring("it holds no struct"));
  CHECK_THAT(project.run({"lint", "include.hlsl"}).out, ContainsSubstring("above no struct"));
  CHECK_THAT(project.run({"lint", "template.hlsl"}).out, ContainsSubstring("through an alias"));
}

TEST_CASE("a comment pairs however it is typed", "[host]") {
  needs_libclang();
  const Project project{{"lamp.h", tight_lamp}};
  for (const std::string comment :
       {"// shadelens: host lamp.h LampData  // see the renderer", "// shadelens: host lamp.h struct LampData;",
        "/* shadelens: host lamp.h LampData */", "/*\n  shadelens: host lamp.h LampData\n*/"}) {
    INFO(comment);
    project.folder().write("a.comp", fmt::format("#version 450\n{}\n{}\nvoid main() {{}}", comment,
                                                 uniforms("float reach; vec3 origin;")));
    CHECK(project.message() == lamp_message);
  }
  project.folder().write("b.hlsl", R"(// shadelens: host lamp.h LampData
    typedef struct { float reach; float4 origin; } Lamp;
    ConstantBuffer<Lamp> lamp;)");
  CHECK_THAT(project.run({"lint", "b.hlsl"}).out, ContainsSubstring(lamp_message));
}

TEST_CASE("a setting that pairs nothing is reported, once all of its shaders are checked", "[host]") {
  needs_libclang();
  const auto shader = [](std::string_view block) {
    return fmt::format("#version 450\nlayout(binding = 0) uniform {} {{ float a; }};\nvoid main() {{}}", block);
  };
  const Project project{{"a.h", "struct T { float a; };"},
                        {"shaders/sky.comp", shader("Clouds")},
                        {"shaders/sea.comp", shader("Waves") + "\nstruct Loose { float b; };"}};
  const auto set = [&project](const std::string& text) { project.folder().write("shadelens.json", text); };
  const Strings typo{"invalid-setting shadelens.json:1"};

  set(R"({"host": {"pairs": {"Clouds": "a.h T", "Waves": "a.h T"}}})");
  CHECK(project.findings().empty());
  CHECK(project.findings({"shaders/sky.comp"}).empty());
  CHECK(project.findings({"--shard", "1/2"}).empty());

  set(R"({"host": {"pairs": {"Cloud": "a.h T"}}})");
  CHECK(project.findings() == typo);
  CHECK(project.findings({"shaders"}) == typo);
  CHECK(project.findings({"--config", "shadelens.json"}) == typo);
  CHECK_THAT(project.message(), ContainsSubstring("Did you mean 'Clouds'?"));
  CHECK(project.run({"lint"}).status == 1);

  set(R"({"host": {"pairs": {"Loose": "a.h T"}}})");
  CHECK(project.findings() == Strings{"checks-limited shadelens.json:1"});

  set(R"({"overrides": [{"files": "shaders/sky.*", "host": {"pairs": {"Waves": "a.h T"}}}]})");
  CHECK(project.findings({"shaders/sky.comp"}) == typo);
  CHECK(project.findings({"shaders/sea.comp"}).empty());

  set(R"({"host": {"sharedHeaders": "interop/*.h"}})");
  CHECK_THAT(project.message(), ContainsSubstring("no shader includes a file that matches 'interop/*.h'"));
}

TEST_CASE("twins saved on Windows give the same finding", "[host]") {
  needs_libclang();
  const Project project{
      {"lamp.comp",
       "\xEF\xBB\xBF#version 450\r\n//\tShadelens: host  C++ Code\\LAMP.h\tLampData \r\n"
       "layout(binding = 0) uniform Lamp { float reach; vec3 origin; };\r\nvoid main() {}\r\n"},
      {"C++ Code/lamp.h", "\xEF\xBB\xBF// é\r\nstruct LampData {\r\n\tfloat reach, origin[3];\r\n};\r\n"}};
  const Json finding = project.lint().at(0);
  CHECK(finding["message"] == lamp_message);
  CHECK(finding["related"][0]["line"] == 3);
  CHECK(finding["related"][0]["column"] == 15);
}

TEST_CASE("HLSL for Vulkan is not held to a D3D layout that is only guessed", "[host]") {
  needs_libclang();
  const Project project{{"a.h", "struct T { float a[3], pad; };"}, {"a.hlsl", R"(// shadelens: host a.h T
    struct S { float3 a; };
    [[vk::binding(0)]] StructuredBuffer<S> s;
    [numthreads(1, 1, 1)] void main() {})"}};
  CHECK(project.findings() == Strings{"layout-differs a.hlsl:3"});
  CHECK(project.findings({"--target", "d3d12"}) == Strings{"host-mismatch a.hlsl:2"});
}

TEST_CASE("without libclang, one message says how to get it", "[host]") {
  const Project project{{"a.comp", lamp_shader}, {"b.comp", lamp_shader}, {"lamp.h", tight_lamp}};
  const Strings absent{"--libclang", project.folder().path("libclang.so")};
  CHECK(project.findings(absent) == Strings{"checks-limited a.comp:2"});
  CHECK_THAT(project.message(absent), ContainsSubstring(is_windows ? "LLVM.LLVM" : "libclang-dev on Debian"));
  CHECK_THAT(project.message({"--libclang", is_windows ? "version.dll" : "libm.so.6"}),
             ContainsSubstring("is not libclang"));

  project.folder().write("shadelens.json", R"({"libclang": "./libclang.so"})");
  CHECK_THAT(project.run({"lint"}).out, ContainsSubstring("a project cannot name a program"));
}

TEST_CASE("the editor shows both sides, and follows edits and saves", "[host][lsp]") {
  needs_libclang();
  LspClient client;
  client.folder().write("lamp.h", tight_lamp);
  client.initialize();
  client.open("lamp.comp", lamp_shader);
  const Json found = diagnostics_numbering(client, "lamp.comp", 1).at(0);
  CHECK(found["code"] == "host-mismatch");
  CHECK(found["message"] == lamp_message);
  CHECK(found.at("/relatedInformation/0/location/uri"_json_pointer) == client.uri("lamp.h"));
  CHECK(found.at("/relatedInformation/0/location/range/start/line"_json_pointer) == 2);

  const auto hover_at = [&client](int line, int character) -> std::string {
    return client.hover("lamp.comp", line, character).at("contents").at("value");
  };
  CHECK_THAT(hover_at(4, 8), ContainsSubstring("16") && ContainsSubstring("origin, offset 4, size 12"));
  CHECK_THAT(hover_at(2, 29), ContainsSubstring("LampData in lamp.h, size 16, differs") &&
                                  ContainsSubstring("     4    12  float[3] origin"));

  client.edit("lamp.comp", 4, 2, 4, "float");
  diagnostics_numbering(client, "lamp.comp", 0);
  client.edit("lamp.comp", 4, 2, 5, "vec3");
  diagnostics_numbering(client, "lamp.comp", 1);

  client.folder().write("lamp.h", aligned_lamp);
  diagnostics_numbering(client, "lamp.comp", 0);
  CHECK_THAT(hover_at(2, 29), ContainsSubstring("size 32, agrees"));
  std::filesystem::remove(client.folder().path("lamp.h"));
  CHECK(diagnostics_numbering(client, "lamp.comp", 1).at(0)["code"] == "checks-limited");
}

TEST_CASE("the manual's first example fails as it says", "[host]") {
  needs_libclang();
  const std::string manual = read_file(SHADELENS_ROOT "/docs/host-structs.md");
  const auto block = [&manual](const std::string& language) {
    const std::size_t start = manual.find('\n', manual.find("```" + language)) + 1;
    return manual.substr(start, manual.find("```", start) - start);
  };
  const Project project{{"light.cpp", block("cpp")}, {"light.hlsl", block("hlsl")}};
  const Outcome outcome = project.run({"lint"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring(block("text")));
}

}  // namespace tests
