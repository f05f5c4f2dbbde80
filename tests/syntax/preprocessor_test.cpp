#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/glsl/glsl_feature_macros.hpp"
#include "core/languages/language.hpp"
#include "core/sema/reader.hpp"
#include "tests/support/fixture.hpp"

namespace tests {
namespace {

std::string expand(const std::string& text) {
  core::FileStore files;
  core::TokenCache cache;
  const auto file = std::make_shared<core::SourceFile>(core::Path::verbatim("/a.hlsl"), text);
  const auto read = core::read_shader(file, core::read_options_for(core::Language::hlsl, core::Target::d3d12),
                                      {files, {}}, cache);
  return core::join(read->tokens | std::views::transform(&core::Token::text), " ");
}

bool holds(std::string_view condition) {
  return expand(fmt::format("#define TWO 2\n#define F(x) x\n#if {}\nyes\n#endif", condition)) == "yes";
}

std::string repeated(std::string_view text, int count) {
  return core::join(std::views::repeat(text, count), "");
}

}  // namespace

// The expansions are those that ISO C 6.10.3 prescribes.
TEST_CASE("macros are rescanned, but never inside themselves") {
  CHECK(expand("#define A B\n#define B A\nA B") == "A B");
  CHECK(expand("#define F(x) x F\nF(1)(2)") == "1 F ( 2 )");
  CHECK(expand("#define CALL G\n#define G(x) [x]\nCALL(1) G") == "[ 1 ] G");
  CHECK(expand("#define F(x) (x)\nF(F(F(1)))") == "( ( ( 1 ) ) )");
  CHECK(expand("#define F (x) x\nF") == "( x ) x");
  CHECK(expand("#define A 1\nA\n#undef A\nA") == "1 A");
}

TEST_CASE("pasting and stringizing use the argument as written") {
  const std::string macros =
      "#define CAT(a, b) a##b\n#define XCAT(a, b) CAT(a, b)\n#define STR(a) #a\n#define N 4\n";
  CHECK(expand(macros + "CAT(t, N) XCAT(t, N) CAT(, x) CAT(x, ) CAT(,) CAT(1 2, 3 4)") == "tN t4 x x 1 23 4");
  CHECK(expand(macros + R"(STR( N  + "q" ))") == R"("N + \"q\"")");
  CHECK(expand("#define J(a, b, c) a##b##c\nJ(x, , z) J(, , z)") == "xz z");
}

TEST_CASE("variadic macros take the rest of the arguments") {
  CHECK(expand("#define V(a, ...) a: __VA_ARGS__\nV(1, 2, (3, 4)) V(5)") == "1 : 2 , ( 3 , 4 ) 5 :");
  CHECK(expand("#define L(f, ...) g(f, ##__VA_ARGS__)\nL(1) L(1, 2)") == "g ( 1 ) g ( 1 , 2 )");
}

TEST_CASE("arguments may span lines and conditionals, and lines may be spliced") {
  CHECK(expand("#define F(a, b) b a\nF(1,\n#if 0\n2\n#else\n3\n#endif\n)") == "3 1");
  CHECK(expand("#define LO\\\nNG 1 \\\r\n 2 // c \\\n d\nLONG /* x\n#define y\n */ y") == "1 2 y");
}

TEST_CASE("conditions follow C") {
  for (const std::string_view condition :
       {"1 + TWO * 3 == 7", "defined TWO && defined(F) && !defined NO", "NO == 0", "-1 < 0", "!(-1 < 0u)",
        "1 || 1 / 0", "(1 << 40) >> 39 == F(TWO)", "0x1E+1 == 31", "010 == 8", "TWO > 1 ? 1 : 0", "~0 == -1",
        "true && !false", "7 % 4 ^ 1 == 1", "__HLSL_VERSION >= 2021 && !defined(__spirv__)",
        "!__has_include(\"none.h\")"}) {
    INFO(condition);
    CHECK(holds(condition));
    CHECK_FALSE(holds(fmt::format("!({})", condition)));
  }
  CHECK(expand("#if 0\n#if 1\na\n#else\nb\n#endif\n#elif 1\nc\n#elif 1\nd\n#else\ne\n#endif") == "c");
}

TEST_CASE("glslang and Slang compute a condition in 32 bits") {
  // Each condition adds a member, so any difference is a layout that the compiler corrects.
  const auto members_under = [](std::initializer_list<std::string_view> conditions) {
    std::string members = "float first;\n";
    for (const auto [at, condition] : std::views::enumerate(conditions))
      members += fmt::format("#if {}\nfloat m{};\n#endif\n", condition, at);
    return members;
  };
  const Fixture glsl{"a.comp",
                     fmt::format("#version 450\nlayout(binding = 0) buffer B {{\n{}}};\nvoid main() {{}}",
                                 members_under({"0x80000000 > 0", "2147483647 + 1 > 0", "0xFFFFFFFF == -1",
                                                "(1 << 31) < 0", "010 == 8", "true"}))};
  CHECK(glsl.offsets("B") == "first 0, m2 4, m3 8, m4 12");
  const Fixture slang{"a.slang", fmt::format("struct S {{\n{}}};\nRWStructuredBuffer<S> b;",
                                             members_under({"0x80000000u > 0", "-1 < 0u", "0x100000001 == 1",
                                                            "010 == 8", "010 == 10", "true"}))};
  CHECK(slang.offsets("b") == "first 0, m1 4, m2 8, m4 12");
}

TEST_CASE("macros, constants, enumerations and typedefs shape a buffer") {
  const std::string_view text = R"(
    #define PASTE(a, b) a##b
    #define BUFFER(name, n) cbuffer name : register(PASTE(b, n))
    namespace Limits { enum Kind { first = 1 << 1, second, count }; static const uint2 sizes = uint2(count - 1, sizeof(float2)); }
    typedef float3 Rgb;
    BUFFER(B, 5) {
      float2 a;
    #if defined(MORE) && MORE > 1
      float4 extra;
    #endif
      float4 b[max(Limits::sizes.x, 1)]; Rgb c; float d;
    };)";
  CHECK(Fixture{"a.hlsl", text}.offsets("B") == "a 0, b 16, c 64, d 76");
  CHECK(Fixture{"a.hlsl", text}.slots() == Strings{"B: b5"});
  CHECK(Fixture{"a.hlsl", text, {.defines = {"MORE=2"}}}.offsets("B") == "a 0, extra 16, b 32, c 80, d 92");
}

TEST_CASE("includes are read once when they say so, in GLSL too") {
  const Fixture shader{
      "a.comp",
      "#version 450\n#include \"lib/a.h\"\n#define NAME \"lib/b.h\"\n#include \"lib/b.h\"\n"
      "layout(binding = 0) buffer B { float x; S s; };\nvoid main() {}",
      {.files = {{"lib/a.h", "#include \"b.h\""}, {"lib/b.h", "#pragma once\nstruct S { vec2 y; };"}}}};
  CHECK(shader.offsets("B") == "x 0, s 8, s.y 8");
  CHECK(shader.findings().empty());
}

TEST_CASE("#line changes __LINE__ but no range") {
  const Fixture sized{
      "a.comp",
      "#version 450\n#line 40\nlayout(binding = 0) buffer B { float a[__LINE__]; float b; };\nvoid main() {}"};
  CHECK(sized.offsets("B") == "a 0, b 160");
  CHECK(Fixture{"a.comp", "#version 450\n#line 40\nvoid main() { @[nope@]; }", {.broken = true}}
            .findings_are_at_marks());
  CHECK(Fixture{"a.hlsl", "#line 40 \"other.hlsl\"\nvoid f() { @[nope@]; }", {.broken = true}}
            .findings_are_at_marks());
}

TEST_CASE("the reader predefines what glslang does") {
  const std::vector<std::string_view> desktop = core::glsl_feature_macros(460, false);
  const std::vector<std::string_view> mobile = core::glsl_feature_macros(320, true);
  for (const std::string_view version : {"450", "460", "310 es", "320 es"}) {
    // Each macro adds a member, so any difference is a layout that glslang corrects.
    std::string members;
    for (const std::string_view name :
         std::set{std::from_range, std::array{desktop, mobile} | std::views::join}) {
      members += fmt::format("#ifdef {0}\nfloat has_{0};\n#endif\n", name);
    }
    const Fixture shader{
        "a.comp",
        fmt::format("#version {}\nlayout(set = 0, binding = 0) buffer B {{\n{}float a[VULKAN + __VERSION__];\n"
                    "#ifdef GL_COMPUTE_SHADER\nfloat stage;\n#endif\n}};\nvoid main() {{}}",
                    version, members)};
    CHECK(shader.resource("B").layout->root->members.size() > 50);
  }
}

TEST_CASE("what a missing include could change is unknown") {
  const Fixture shader{"a.hlsl",
                       "#include @[\"gone.h\"@]\ncbuffer B : register(b0) { float a;\n#ifdef FROM_THERE\nfloat "
                       "b;\n#endif\nfloat c; };",
                       {.broken = true}};
  CHECK(shader.findings() == Strings{"missing-include 1"});
  CHECK(shader.findings_are_at_marks());
  CHECK(shader.offsets("B") == "a 0, c ?");
}

TEST_CASE("text that would never end is stopped at a limit, which is named") {
  std::string doubled = "#define M0 x\n";
  for (int level = 1; level <= 40; ++level)
    doubled += fmt::format("#define M{} M{} M{}\n", level, level - 1, level - 1);
  for (const std::string& text : {doubled + "M40", std::string{"#include \"a.hlsl\"\n#include \"a.hlsl\""},
                                  "#define F(x) x\n" + repeated("F(", 500) + repeated(")", 500),
                                  repeated("namespace a {", 5000), repeated("struct a {", 5000)}) {
    const std::vector<core::Finding> findings = Fixture{"a.hlsl", text, {.broken = true}}.all_findings();
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].rule == "compiler-failed");
    CHECK_THAT(findings[0].message, Catch::Matchers::ContainsSubstring("the limit of"));
  }
  CHECK(expand("#if " + repeated("(", 50000) + "1" + repeated(")", 50000) + "\nyes\n#endif").empty());
}

}  // namespace tests
