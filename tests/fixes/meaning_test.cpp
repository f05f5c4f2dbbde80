// An edit never changes meaning: each hazard is refused by the editor and by `lint --fix`, and its harmless
// neighbour is not.
#include <fmt/format.h>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/fixes/edit_session.hpp"
#include "tests/support/utf16.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr auto plain_struct = "struct S { float a; float4 b; };\n";
constexpr auto sparse_struct = "struct S { float a; float4 b; float c; };\n";
constexpr auto held_in_buffer = "ConstantBuffer<S> s : register(b0);\n";

/// `word` is the name of the struct or the block in `file`.
void check_padding_is_refused(EditSession& session, const std::string& file, const std::string& reason,
                              std::string_view word = "S {") {
  const auto says_what_to_do = ContainsSubstring("or edit by hand");
  CHECK_THAT(session.refusal(file, word, "Make the padding"), ContainsSubstring(reason) && says_what_to_do);
  const EditSession::Fixed fixed = session.lint_fix({file});
  CHECK(fixed.files == session.files());
  CHECK_THAT(fixed.outcome.error,
             ContainsSubstring("not applied") && ContainsSubstring(reason) && says_what_to_do);
}

void check_padding_is_applied(EditSession& session, const std::string& file, std::string_view word = "S {") {
  const Json action = session.action(file, word, "Make the padding");
  INFO(action.dump());
  REQUIRE(action.contains("edit"));
  CHECK(session.after(action).at(file).contains("_pad"));
  const EditSession::Fixed fixed = session.lint_fix({file});
  INFO(fixed.outcome.error);
  CHECK(fixed.files == session.after(action));
}

Files shared_header() {
  return {{"s.hlsli", plain_struct}, {"a.hlsl", fmt::format("#include \"s.hlsli\"\n{}", held_in_buffer)}};
}

std::string glsl_stage(std::string_view declarations, std::string_view body = "") {
  return fmt::format("#version 450\n{}\nvoid main() {{ {} }}\n", declarations, body);
}

}  // namespace

TEST_CASE("a struct is not padded when a file that includes it relies on its members") {
  EditSession session{shared_header()};
  const auto use = [&session](std::string_view code) {
    session.save({{"more/b.hlsl", fmt::format("#include \"../s.hlsli\"\n{}\n", code)}});
  };
  use("static const uint n = sizeof(S);");
  check_padding_is_refused(session, "s.hlsli", "b.hlsl:2");
  for (const char* code : {
           "uint f(S t) { return sizeof(t); }",
           "static S t = {1, 2, 3, 4, 5};",
           "S f(float v[5]) { return (S)v; }",
           "S f(float v[5]) { return (const S)v; }",
           "void f(S t, S u, bool c) { float v[5] = (float[5])(c ? t : u); }",
           "void f(S t) { float v[1][5] = {{t}}; }",
           "cbuffer B { struct S S; }; void f() { float v[5] = (float[5])S; }",
           "struct D : S { float c; }; static const uint n = sizeof(D);",
           "typedef S T; static const uint n = sizeof(T);",
           "typedef S T; static T t = {1, 2, 3, 4, 5};",
           "uint f() { typedef S T; return sizeof(T); }",
           "struct O { S inner; }; static const uint n = sizeof(O);",
           "RWByteAddressBuffer raw; void f(S t) { raw.Store(0, t); }",
           "StructuredBuffer<S> all; uint f() { uint n, stride; all.GetDimensions(n, stride); return stride; }",
           "RWStructuredBuffer<S> all; void f() { S u = all[1], t; t.a = u.a; t.b = 2; all[0] = t; }",
           "struct T { float x; float4 y; }; StructuredBuffer<S> all; void f() { T t = all[0]; }",
           "struct T { float x; float4 y; }; void f(T t, inout S s) { s = t; }",
           "template <class T> uint n(T t) { return sizeof(T); } uint n(S s, int i) { return n(s); }",
           "template <class T> uint size(T t) { return sizeof(T); } uint f(S t) { return size(t); }",
       }) {
    INFO(code);
    use(code);
    CHECK_THAT(session.refusal("s.hlsli", "S {", "Make the padding"), ContainsSubstring("b.hlsl:2"));
  }
  use("S zero() { return (S)0; }\nfloat g(S t) { return t.a; }\n"
      "float f() { S t = zero(); float v[2] = {t.a, (float)t.b.x}; return g(t) + g(zero()); }");
  check_padding_is_applied(session, "s.hlsli");
}

TEST_CASE("a struct is not padded when a module that imports it relies on its members") {
  EditSession session{{{"light_data.slang", fmt::format("{}{}", plain_struct, held_in_buffer)},
                       {"between.slang", "__exported import light_data;"},
                       {"b.slang", "import between;\nS f() { return S(1, float4(2)); }"}}};
  check_padding_is_refused(session, "light_data.slang", "b.slang:2");
  for (const char* code :
       {"typealias T = S; static const uint n = sizeof(T);", "S f() { return {1, float4(2)}; }",
        "uint f() { let t = s; return sizeof(t); }", "void f(S* p) {}"}) {
    INFO(code);
    session.save({{"b.slang", fmt::format("import \"light_data\";\n{}", code)}});
    CHECK_THAT(session.refusal("light_data.slang", "S {", "Make the padding"), ContainsSubstring("b.slang:2"));
  }
  session.save({{"b.slang", "import light_data;\nfloat f(t : S) -> float { return t.a + s.b.x; }"}});
  check_padding_is_applied(session, "light_data.slang");
}

TEST_CASE("GLSL's constructors and comparisons rely on a struct's members") {
  const auto including = [](std::string_view body) {
    return glsl_stage("#extension GL_GOOGLE_include_directive : require\n#include \"s.glsl\"", body);
  };
  EditSession session{{{"s.glsl", "struct S { float a; vec4 b; };\nlayout(binding = 0) uniform B { S s, t; };"},
                       {"a.comp", including("")},
                       {"b.comp", including("S u = S(1, vec4(2));")}}};
  check_padding_is_refused(session, "s.glsl", "b.comp:4");
  session.save({{"b.comp", including("bool is_same = s == t;")}});
  check_padding_is_refused(session, "s.glsl", "b.comp:4");
  session.save({{"b.comp", including("S u[2] = S[2](s, t); bool is_same = s.a == t.a;")}});
  check_padding_is_applied(session, "s.glsl");
}

TEST_CASE("a shader that gets the struct from its preamble counts") {
  EditSession session{shared_header()};
  session.save({{"b.hlsl", "static const uint n = sizeof(S);"},
                {"shadelens.json", R"({"overrides": [{"files": "b.hlsl", "preamble": "s.hlsli"}]})"}});
  check_padding_is_refused(session, "s.hlsli", "b.hlsl:1");
}

TEST_CASE("code actions see the unsaved text of other files") {
  EditSession session{shared_header()};
  session.save({{"b.hlsl", ""}});
  CHECK(session.refusal("s.hlsli", "S {", "Make the padding").empty());
  for (const std::string name : {"b.hlsl", "never-saved.hlsl"}) {
    session.client().open(name, "#include \"s.hlsli\"\nstatic const uint n = sizeof(S);");
    CHECK_THAT(session.refusal("s.hlsli", "S {", "Make the padding"), ContainsSubstring(name + ":2"));
    session.client().close(name);
  }
  CHECK(session.refusal("s.hlsli", "S {", "Make the padding").empty());
}

TEST_CASE("padding that DXC would find undefined in a store is refused") {
  const auto shader = [](std::string_view initializer) {
    return Files{{"a.hlsl",
                  fmt::format("{}{}RWStructuredBuffer<S> o;\nvoid f() {{ S t{}; t.a = 1; t.b = 2; o[0] = t; }}",
                              plain_struct, held_in_buffer, initializer)}};
  };
  EditSession session{shader("")};
  session.save({{"shadelens.json", R"({"targets": ["vulkan", "d3d12"]})"}});
  check_padding_is_refused(session, "a.hlsl", "undefined");
  session.save(shader(" = (S)0"));
  CHECK(session.refusal("a.hlsl", "S {", "Make the padding").empty());
}

TEST_CASE("a use in an inactive branch counts") {
  EditSession session{shared_header()};
  session.save({{"size.hlsli", "static const uint n = sizeof(S);"},
                {"b.hlsl", "#include \"s.hlsli\"\n#ifdef DEBUG\nstatic const uint n = sizeof(S);\n#endif\n"}});
  check_padding_is_refused(session, "s.hlsli", "inactive code at b.hlsl:3");
  for (const auto& [text, place] : Files{
           {"#include \"s.hlsli\"\n#define SIZE sizeof(S)\n#if 0\nstatic uint n = SIZE;\n#endif", "b.hlsl:4"},
           {"#include \"s.hlsli\"\nvoid f(S t) {\n#ifdef X\nfloat v[5] = (float[5])t;\n#endif\n}", "b.hlsl:4"},
           {"#include \"s.hlsli\"\n#ifdef X\nstatic float x = S(1, 2).a;\n#endif", "b.hlsl:3"},
           {"#include \"s.hlsli\"\n#ifdef X\nStructuredBuffer<S> tight;\n#endif", "b.hlsl:3"},
           {"#include \"s.hlsli\"\n#ifdef X\n#include \"size.hlsli\"\n#endif", "size.hlsli:1"},
           {"#ifdef X\n#include \"s.hlsli\"\nstatic uint n = sizeof(S);\n#endif", "b.hlsl:3"},
       }) {
    INFO(text);
    session.save({{"b.hlsl", text}});
    CHECK_THAT(session.refusal("s.hlsli", "S {", "Make the padding"), ContainsSubstring(place));
  }
  session.save(
      {{"b.hlsl", "#ifdef X\n#include \"s.hlsli\"\n#endif\n"},
       {"c.hlsl", "#include \"s.hlsli\"\nfloat f(S t) {\n#ifdef X\nreturn t.a;\n#endif\nreturn 0; }"}});
  check_padding_is_applied(session, "s.hlsli");
}

TEST_CASE("a member in an inactive branch stops padding, offsets and a split") {
  EditSession session{
      {{"a.hlsl", "cbuffer S {\n  float a;\n#ifdef X\n  float2 extra;\n#endif\n  float4 b;\n};"},
       {"b.comp",
        glsl_stage("layout(std430, binding = 0) buffer Pool {\n  uint alive;\n  float ages[];\n} pool;",
                   "\n#ifdef X\npool.ages[0] = 1;\n#endif\n")}}};
  check_padding_is_refused(session, "a.hlsl", "directive at a.hlsl:3");
  CHECK_THAT(session.refusal("a.hlsl", "S {", "Write the offsets"), ContainsSubstring("directive at a.hlsl:3"));
  CHECK_THAT(session.refusal("b.comp", "Pool", "Move 'ages' out"),
             ContainsSubstring("inactive code at b.comp:8"));
  session.save(
      {{"b.comp", glsl_stage("layout(std430, binding = 0) buffer Pool {\n  uint alive;\n#ifdef X\n  uint "
                             "dead;\n#endif\n  float ages[];\n};")}});
  CHECK_THAT(session.refusal("b.comp", "Pool", "Move 'ages' out"), ContainsSubstring("directive at b.comp:4"));
}

TEST_CASE("a block is split only if every use is renamed, and takes a binding that is free in every branch") {
  const std::string pool = "layout(std430, binding = 0) buffer Pool { uint alive; float ages[]; } pool;\n";
  const std::string include = "#extension GL_GOOGLE_include_directive : require\n#include \"pool.glsl\"";
  EditSession session{{{"pool.glsl", pool},
                       {"a.comp", glsl_stage(include)},
                       {"b.comp", glsl_stage(include, "pool.ages[0] = 1;")}}};
  CHECK_THAT(session.refusal("pool.glsl", "Pool", "Move 'ages' out"), ContainsSubstring("b.comp:4"));
  session.save({{"b.comp", glsl_stage(include + "\n#ifdef X\nlayout(binding = 1) uniform sampler2D t;\n#endif",
                                      "pool.alive = 1;")}});
  CHECK_THAT(session.after(session.action("pool.glsl", "Pool", "Move 'ages' out")).at("pool.glsl"),
             ContainsSubstring("binding = 2) buffer PoolArray"));
}

TEST_CASE("padding and offsets are refused when they are right for one value of a macro") {
  const auto shader = [](std::string_view head, std::string_view members) {
    return Files{{"a.comp", glsl_stage(fmt::format("{}\nlayout(std430, binding = 0) buffer S {{ {} }};", head,
                                                   members))}};
  };
  constexpr auto overridable = "#ifndef N\n#define N 1\n#endif";
  EditSession session{shader(overridable, "float w[N]; vec4 b;")};
  check_padding_is_refused(session, "a.comp", "'N'");
  CHECK_THAT(session.refusal("a.comp", "S {", "Write the offsets"), ContainsSubstring("'N'"));
  for (const char* head : {"#ifndef M\n#define M 1\n#endif\nconst int N = M + 1;",
                           "#ifdef HIGH\nconst int N = 2;\n#else\nconst int N = 1;\n#endif",
                           "#if !defined(M)\n#define M 1\n#endif\n#define N (M * 2)"}) {
    INFO(head);
    session.save(shader(head, "float w[N]; vec4 b;"));
    CHECK_THAT(session.refusal("a.comp", "S {", "Make the padding"), ContainsSubstring("another build"));
  }
  session.save(shader("#ifndef GUARD\n#define GUARD\n#define N 1\n#endif", "float w[N]; vec4 b;"));
  check_padding_is_applied(session, "a.comp");
  session.save(shader(overridable, "float a; vec4 b[N]; float w[N];"));
  check_padding_is_applied(session, "a.comp");
  session.save(shader("", "float w[N]; vec4 b;"));
  session.save({{"shadelens.json", R"({"defines": ["N=1"]})"}});
  check_padding_is_refused(session, "a.comp", "'N'");
}

TEST_CASE("a header that C or C++ includes is not edited") {
  EditSession session{{{"shaders/shadelens.json", "{}"},
                       {"shaders/s.h", plain_struct},
                       {"shaders/a.hlsl", fmt::format("#include \"s.h\"\n{}", held_in_buffer)},
                       {"src/s.h", ""},
                       {"src/main.c", "#include \"s.h\"\n// #include \"../shaders/s.h\"\n"}}};
  check_padding_is_applied(session, "shaders/s.h");
  session.save({{"src/main.c", "#  include <shaders/s.h>\n"}});
  check_padding_is_refused(session, "shaders/s.h", "main.c may include s.h");
  const std::string wide = utf16_file(u"#include <shaders/s.h>\r\n");
  for (const std::string& with_or_without_mark : {wide, wide.substr(2)}) {
    session.save({{"src/main.c", with_or_without_mark}});
    check_padding_is_refused(session, "shaders/s.h", "main.c may include s.h");
  }
  session.save({{"src/main.c", ""}, {"src/types.hpp", "#include \"../shaders/s.h\"\n"}});
  check_padding_is_refused(session, "shaders/s.h", "types.hpp may include s.h");
  session.save({{"src/types.hpp", ""},
                {"shaders/s.h", fmt::format("#ifdef __cplusplus\n#pragma once\n#endif\n{}", plain_struct)}});
  check_padding_is_refused(session, "shaders/s.h", "written for C++");
}

TEST_CASE("a struct that is also a stage's input or output is not padded") {
  EditSession session{
      {{"a.slang",
        fmt::format("{}{}[shader(\"fragment\")] float4 main(S v) : SV_Target {{ return v.b + s.b; }}",
                    plain_struct, held_in_buffer)},
       {"glsl/b.vert", glsl_stage("struct S { float x; vec4 y; };\nlayout(binding = 0) uniform B { S s; };\n"
                                  "layout(location = 0) out S v;")}}};
  check_padding_is_refused(session, "a.slang", "locations");
  check_padding_is_refused(session, "glsl/b.vert", "locations");
}

TEST_CASE("padding has names that no other GLSL stage has") {
  EditSession session{{{"a.vert", glsl_stage("layout(binding = 0) uniform S { float a; vec2 b; };")},
                       {"a.frag", glsl_stage("layout(binding = 1) uniform T { float c; vec2 d; };")}}};
  const Files fixed = session.lint_fix().files;
  CHECK_THAT(fixed.at("a.frag"), ContainsSubstring("uint _pad0;"));
  CHECK_THAT(fixed.at("a.vert"), ContainsSubstring("uint _pad1;"));
  session.save({{"a.frag", fixed.at("a.frag")}});
  CHECK(session.after(session.action("a.vert", "S {", "Make the padding")) == fixed);
}

TEST_CASE("padding in GLSL ES has one precision in every stage") {
  EditSession session{
      {{"a.vert",
        "#version 310 es\nlayout(std140, binding = 0) uniform S { float a; vec2 b; };\nvoid main() {}"}}};
  CHECK_THAT(session.lint_fix().files.at("a.vert"), ContainsSubstring("highp uint _pad0;"));
}

TEST_CASE("a block that another stage declares is not changed in one of them") {
  const std::string block = "layout(binding = 0) uniform S { float a; vec4 b; float c; } s;";
  for (const std::string other : {"a.frag", "elsewhere/b.frag"}) {
    INFO(other);
    EditSession session{{{"a.vert", glsl_stage(block)}, {other, glsl_stage(block)}}};
    check_padding_is_refused(session, "a.vert", ".frag:2 declares 'S' too");
    CHECK(session.lint_fix().files == session.files());
    for (const char* title : {"Reorder", "Write the offsets"})
      CHECK_THAT(session.refusal("a.vert", "S {", title), ContainsSubstring("declares 'S' too"));
  }
  EditSession session{
      {{"a.vert", glsl_stage(block)}, {"a.frag", glsl_stage("#ifdef X\n" + block + "\n#endif")}}};
  check_padding_is_refused(session, "a.vert", "inactive code at a.frag:3");
  session.save({{"a.frag", glsl_stage("layout(binding = 0) uniform T { float x; vec4 y; } t;")}});
  CHECK_THAT(session.refusal("a.vert", "S {", "Reorder"), ContainsSubstring("declares 'T' too"));
  session.save({{"a.frag", glsl_stage("")}, {"b.comp", glsl_stage(block)}});
  check_padding_is_applied(session, "a.vert");
  CHECK_THAT(session.refusal("a.vert", "S {", "Reorder"), ContainsSubstring("b.comp:2"));
}

TEST_CASE("a block that two stages declare is not padded along with a struct that they share") {
  const std::string stage = glsl_stage(
      "#extension GL_GOOGLE_include_directive : require\n#include \"s.h\"\n"
      "layout(binding = 0) uniform B { float x; vec3 y; S s; };");
  EditSession session{{{"s.h", "struct S { float a; vec2 b; };"},
                       {"a.vert", stage},
                       {"a.frag", stage},
                       {"shadelens.json", R"({"targets": ["vulkan", "d3d12"]})"}}};
  CHECK_THAT(session.refusal("a.vert", "B {", "Pad"), ContainsSubstring("a.frag:4 declares 'B' too"));
  session.save({{"shadelens.json", "{}"}});
  CHECK(session.refusal("s.h", "S {", "Make the padding").empty());
}

TEST_CASE("the offsets of an HLSL cbuffer are written as DXC accepts them for Vulkan") {
  EditSession session{
      {{"a.hlsl", "cbuffer B { float a; float4 b; };"}, {"shadelens.json", R"({"targets": "vulkan"})"}}};
  CHECK(session.after(session.action("a.hlsl", "B {", "Write")).at("a.hlsl") ==
        "cbuffer B { float a : packoffset(c0); float4 b : packoffset(c1); };");
}

TEST_CASE("a resource moves to a binding that no other stage, variant or branch has") {
  const auto fragment = [](std::string_view more) {
    return glsl_stage(
        fmt::format("layout(binding = 0) uniform B {{ vec4 tint; }};\n"
                    "layout(binding = 0) uniform sampler2D image;\nlayout(location = 0) out vec4 o;\n{}",
                    more),
        "o = tint * texture(image, vec2(0));");
  };
  EditSession session{
      {{"a.frag", fragment("")}, {"a.vert", glsl_stage("layout(binding = 1) uniform V { mat4 m; };")}}};
  CHECK(session.action("a.frag", "image", "Move").at("title") == "Move 'image' to binding 2");
  session.save({{"a.frag", fragment("#ifdef X\nlayout(binding = 2) uniform sampler2D more;\n#endif")}});
  CHECK(session.action("a.frag", "image", "Move").at("title") == "Move 'image' to binding 3");
  session.save({{"a.vert", glsl_stage("layout(binding = 0) uniform sampler2D image;")}});
  CHECK_THAT(session.refusal("a.frag", "image", "Move"), ContainsSubstring("a.vert:2 has 'image'"));
}

TEST_CASE("a resource does not move to a register that the compiler gives out") {
  EditSession session{
      {{"a.hlsl",
        "Texture2D first : register(t0);\nTexture2D second : register(t0);\nTexture2D automatic;\n"
        "float4 main() : SV_Target { return first[uint2(0, 0)] + second[uint2(0, 0)] + automatic[uint2(0, 0)]; "
        "}"}}};
  CHECK(session.action("a.hlsl", "second", "Move").at("title") == "Move 'second' to t2");
}

TEST_CASE("a struct with a stated twin is not reordered") {
  const std::string shader = fmt::format("{}{}", sparse_struct, held_in_buffer);
  EditSession session{
      {{"host.cpp", "struct Twin { float a; alignas(16) float b[4]; float c; };"}, {"a.hlsl", shader}}};
  CHECK(session.refusal("a.hlsl", "S {", "Reorder").empty());
  session.save({{"a.hlsl", "// shadelens: host host.cpp Twin\n" + shader}});
  CHECK_THAT(session.refusal("a.hlsl", "S {", "Reorder"), ContainsSubstring("'Twin' in host.cpp"));
  CHECK(session.refusal("a.hlsl", "S {", "Make the padding").empty());
  session.save({{"a.hlsl", shader}, {"shadelens.json", R"({"host": {"pairs": {"S": "host.cpp Twin"}}})"}});
  CHECK_THAT(session.refusal("a.hlsl", "S {", "Reorder"), ContainsSubstring("'Twin' in host.cpp"));
}

TEST_CASE("a code action moves no byte in another shader or another variant") {
  EditSession session{shared_header()};
  session.save({{"b.hlsl", "#include \"s.hlsli\"\nBUFFER<S> t;"},
                {"shadelens.json", R"({"matrix": {"BUFFER": ["ConstantBuffer", "StructuredBuffer"]}})"}});
  check_padding_is_refused(session, "s.hlsli", "in b.hlsl, 'b' is at byte 4");
}

TEST_CASE("an index in a header is marked only if every shader that includes it has the extension") {
  const auto stage = [](std::string_view extension) {
    return glsl_stage(fmt::format("#extension GL_GOOGLE_include_directive : require\n{}#include \"pick.glsl\"\n"
                                  "layout(location = 0) out vec4 o;",
                                  extension),
                      "o = pick();");
  };
  EditSession session{{{"pick.glsl",
                        "layout(binding = 0) uniform sampler2D images[4];\n"
                        "vec4 pick() { return texture(images[int(gl_FragCoord.x)], vec2(0)); }"},
                       {"a.frag", stage("")},
                       {"b.frag", stage("")}}};
  CHECK_THAT(session.refusal("pick.glsl", "pick", "Mark"), ContainsSubstring("b.frag does not enable"));
  CHECK(session.lint_fix().files == session.files());
  session.save({{"b.frag", stage("#extension GL_EXT_nonuniform_qualifier : require\n")}});
  CHECK(session.lint_fix({"a.frag"}).files == session.after(session.action("pick.glsl", "pick", "Mark")));
}

}  // namespace tests
