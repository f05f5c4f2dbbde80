#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "tests/support/fixture.hpp"

namespace tests {

TEST_CASE("an error is on its word, after tabs, accents and Latin-1") {
  const std::string name = GENERATE("a.comp", "a.hlsl", "a.slang");
  const std::string comment = GENERATE("", "/* é€😀 */", "/* \xE9\xA9*/");
  const std::string ending = GENERATE("\n", "\r\n", "\r");
  const std::string first = name == "a.comp" ? "#version 450" : "";
  const Fixture shader{
      name,
      fmt::format("\xEF\xBB\xBF{0}{1}// {2}{1}void main() {{{1}\t{2} float a = 1.0 + @[typo@] * 2.0;{1}}}",
                  first, ending, comment),
      {.broken = true}};
  CHECK(shader.findings() == Strings{"compile-error 4"});
  CHECK(shader.findings_are_at_marks());
}

TEST_CASE("an error in an include is reported there") {
  const std::string name = GENERATE("a.comp", "a.hlsl", "a.slang");
  const Fixture shader{
      name,
      std::string{name == "a.comp" ? "#version 450" : ""} + "\n#include \"lib/b.h\"\nvoid main() {}",
      {.files = {{"lib/b.h", "\nfloat f() { return typo; }"}}, .broken = true}};
  CHECK(shader.findings() == Strings{"compile-error lib/b.h:2"});
}

TEST_CASE("Slang reports a missing import, and what only code generation finds") {
  CHECK(Fixture{"a.slang", "import gone;", {.broken = true}}.findings() == Strings{"missing-include 1"});
  CHECK(Fixture{"a.slang",
                "[shader(\"compute\")] [numthreads(1, 1, 1)]\nvoid main() {\nstatic_assert(1 > 2, \"no\");\n}",
                {.broken = true}}
            .findings() == Strings{"compile-error 3"});
}

TEST_CASE("GLSL is compiled for the newest SPIR-V") {
  CHECK(Fixture{"a.rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}"}
            .findings()
            .empty());
}

TEST_CASE("HLSL that DXC rejects is an error") {
  const std::string body =
      GENERATE("typo = 1;", "s.typo = 1;", "t.Smple(1);", "float4 v = float3(1, 2, 3);", "float v = s;",
               "g(1);", "float a = 1 float b;", "const float c = 1; c = 2;", "float c; float c;", "break;",
               "min16float3 v = float4(1, 2, 3, 4); unsigned int u = typo;");
  const Fixture shader{
      "a.hlsl",
      fmt::format("struct S {{ float a; }}; Texture2D t : register(t0); void g(int a, int b) {{}}\n"
                  "void f(S s) {{ {} }}",
                  body),
      {.broken = true}};
  INFO(body);
  CHECK(shader.findings() == Strings{"compile-error 2"});
}

TEST_CASE("valid HLSL that Slang rejects is quiet") {
  const std::string code = GENERATE(
      "template <typename T> T same(T v) { return v; } template <typename T> T other(T v) { return v; }",
      "struct S { float a; S operator+(S b) { return b; } };", "struct S { float a; void set() { a = 1; } };",
      "struct S { float get(); }; float S::get() { return 1; }",
      "float3 f(float4 v) { float2 w = v; return v; }", "void f() { Texture2D t = ResourceDescriptorHeap[0]; }",
      "using Rgb = float3;", "struct S { uint a : 4; uint : 4; };",
      "GlobalRootSignature signature = { \"CBV(b0)\" };", "void f() { Barrier(UAV_MEMORY, GROUP_SYNC); }");
  INFO(code);
  CHECK(Fixture{"a.hlsl", code}.findings().empty());
}

TEST_CASE("HLSL that Slang only needs help with, or only warns about, is quiet") {
  const Fixture shader{"a.hlsl", R"(
    #pragma pack_matrix(row_major)
    enum Mode { fast, slow };
    [RootSignature("CBV(b0), SRV(t0) ")]
    min16float4 main(unsigned int id : ID) : SV_Target {
      Mode mode = slow;
      int i = 1.5 * id;
      return i;
    })"};
  CHECK(shader.findings().empty());
}

TEST_CASE("an unclosed brace in HLSL is reported at the end of the file") {
  CHECK(Fixture{"a.hlsl", "void f() {\n  float a;\n  a = 1;\n", {.broken = true}}.findings() ==
        Strings{"compile-error 3"});
}

TEST_CASE("valid HLSL gets no error for what only Slang has or lacks") {
  const std::string code =
      GENERATE("SamplerState s { Filter = MIN_MAG_MIP_LINEAR; };",
               "void f(float no_diff) { float defer = no_diff; defer++; }",
               "cbuffer B { float a; }; cbuffer B { float b; }; float f() { return a + b; }",
               "#ifdef __SLANG__\n#error\n#endif",
               "namespace n { struct S { struct T { S get(); }; }; S S::T::get() { S s; return s; } }");
  INFO(code);
  CHECK(Fixture{"a.hlsl", code}.findings().empty());
}

TEST_CASE("a GLSL link error names its function") {
  CHECK(Fixture{"a.comp", "#version 450\nvoid later();\nvoid main() { later(); }", {.broken = true}}
            .all_findings()
            .at(0)
            .message.contains("later"));
}

TEST_CASE("Slang for an older compiler gives one checks-limited, and keeps its layouts and its typos") {
  const std::string code =
      "struct In { float size : SV_PointSize; }\ncbuffer B { float a; float3 b; }\n"
      "[shader(\"fragment\")] float4 main(In input) : SV_Target { return a; }";
  const Fixture shader{"a.slang", code};
  CHECK(shader.findings() == Strings{"checks-limited 1"});
  CHECK(shader.offsets("B") == "a 0, b 16");
  CHECK(std::ranges::contains(Fixture{"a.slang", code + "\nvoid f() { typo; }", {.broken = true}}.findings(),
                              "compile-error 4"));
}

}  // namespace tests
