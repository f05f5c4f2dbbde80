// What our checker of HLSL says, and where. tests/dxc/checker_test.cpp holds its verdicts against DXC's.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "tests/support/fixture.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"
#include "tests/support/project.hpp"

namespace tests {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("an error in HLSL is at the mistake, and says what to write") {
  const auto [body, advice] = GENERATE(table<std::string, std::string>({
      {"c = @[tnit@];", "did you mean 'tint'?"},
      {"c = @[saturat@](c);", "did you mean 'saturate'?"},
      {"@[flaot3@] n;", "did you mean 'float3'?"},
      {"c = photo.@[SampleLevle@](s, uv, 0);", "did you mean 'SampleLevel'?"},
      {"c = @[mix@](c, tint, 0.5);", "use 'lerp'"},
      {"@[vec3@] n;", "use 'float3'"},
      {"c = @[texture@](photo, uv);", "use 'image.Sample(sampler, uv)'"},
      {"c.x = @[atan@](uv.y, uv.x);", "write atan2(y, x)"},
      {"uv = c.@[st@];", "use 'xy'"},
      {"c = @[view * c@];", "use mul(a, b)"},
      {"c = @[float4(1)@];", "(float4)value"},
      {"c = @[uv@];", "float4(value, 0, 0)"},
      {"c = @[lerp@](c, tint);", "write lerp(from, to, amount)"},
      {"if (@[uv > 0@]) c = 0;", "any() or all()"},
      {"@[photo[uv]@] = c;", "RWTexture2D"},
      {"{ float fade = 1; } c = @[fade@];", "out of scope"},
      {"c = @[tint@]\n c = 0;", "expected ';' after 'tint'"},
      {"c = abs@[(@]tint;", "never closed"},
  }));
  INFO(body);
  const Fixture shader{"a.hlsl",
                       "cbuffer B { float4 tint; float4x4 view; }; Texture2D photo; SamplerState s;\n"
                       "void f(float4 c, float2 uv) { " +
                           body + " }",
                       {.broken = true}};
  REQUIRE(shader.reported("compile-error").size() == 1);
  CHECK_THAT(shader.reported("compile-error").front(), ContainsSubstring(advice));
  CHECK(shader.findings_are_at_marks());
}

TEST_CASE("a half-typed function hides no error in another, and a half-typed declaration has no echo") {
  CHECK(Fixture{"a.hlsl", "void f() { float a = ; b; }\nvoid g() { typo; }", {.broken = true}}.findings() ==
        Strings{"compile-error 1", "compile-error 2"});
  CHECK(Fixture{"a.hlsl", "float gain[;\nvoid g() { gain[0]; }", {.broken = true}}.findings() ==
        Strings{"compile-error 1"});
}

TEST_CASE("what only HLSL 2021 rejects is an error once the version is known") {
  const std::string code = "float2 f(float2 v) { return v > 0 ? v : -v; }\n";
  const auto findings = [](const std::string& text, const std::string& conventions) {
    return Project{{"a.hlsl", text},
                   {"shadelens.json", R"({"dxc": false, "conventions": {)" + conventions + "}}"}}
        .findings();
  };
  CHECK(findings(code, "") == Strings{"checks-limited a.hlsl:1"});
  CHECK(findings(code, R"("hlslVersion": 2018)").empty());
  CHECK(findings(code, R"("hlslVersion": 2021)") == Strings{"compile-error a.hlsl:1"});
  CHECK(findings(code + "template <typename T> T same(T x) { return x; }", "") ==
        Strings{"compile-error a.hlsl:1"});
}

TEST_CASE("Direct3D 9's sampling is a note in an effect, and else an error") {
  const std::string code = "sampler s;\nfloat4 f(float2 uv) { return tex2D(s, uv); }";
  CHECK(Fixture{"a.fx", code}.findings() == Strings{"checks-limited 2"});
  CHECK(Fixture{"a.hlsl", code, {.broken = true}}.findings() == Strings{"compile-error 2"});
}

TEST_CASE("code after a condition that only DXC can decide is not judged") {
  const Fixture shader{"a.hlsl",
                       "void f() { typo; }\n#if __has_feature(cxx_templates)\nfloat a;\n#else\nfloat "
                       "b;\n#endif\nvoid g() { a; }",
                       {.broken = true}};
  CHECK(shader.findings() == Strings{"compile-error 1", "checks-limited 5"});
}

TEST_CASE("an error in HLSL is at the same word however the file is saved") {
  const std::string text =
      GENERATE("void f() {\n  /* e */ @[typo@]; }", "\xEF\xBB\xBFvoid f() {\r\n\t/* é */ @[typo@]; }",
               "\xEF\xBB\xBFvoid f() { @[typo@]; }");
  CHECK(Fixture{"a.hlsl", text, {.broken = true}}.findings_are_at_marks());
}

TEST_CASE("lint starts Slang for HLSL only where a finding rests on use") {
  const auto [second, arguments, compiles] = GENERATE(table<std::string, Strings, bool>({
      {"t1", {}, false},
      {"t0", {}, true},
      {"t1", {"--enable", "unused-resource"}, true},
  }));
  const Project project{
      {"shadelens.json", R"({"dxc": false})"},
      {"a.hlsl", "Texture2D a : register(t0);\nTexture2D b : register(" + second +
                     ");\nfloat4 main() : SV_Target { if (false) return b.Load(0); return a.Load(0); }"}};
  Strings all{"--cache-dir", "kept"};
  all.append_range(arguments);
  CHECK(project.findings(all).empty());
  const auto is_entry = [](const std::filesystem::directory_entry& each) {
    return each.path().filename().string().size() > 20;
  };
  CHECK(std::ranges::any_of(std::filesystem::recursive_directory_iterator{project.folder().path("kept")},
                            is_entry) == compiles);
}

TEST_CASE("the editor gets HLSL's errors with no compiler started, and loses them before one answers") {
  LspClient client;
  client.initialize(editor_capabilities(), {{"dxc", false}});
  client.open("a.hlsl", "float4 main() : SV_Target { return typo; }");
  CHECK(client.diagnostics("a.hlsl").size() == 1);
  CHECK(children_of(client.process_id()).empty());

  client.edit("a.hlsl", 0, 35, 4, "0");
  CHECK(client.diagnostics("a.hlsl").empty());
  client.wait_until_checked("a.hlsl");
  client.take_all("textDocument/publishDiagnostics");
  // A compiler that never answers holds up neither the next error nor its end.
  REQUIRE(children_of(client.process_id()).size() == 1);
  stop(children_of(client.process_id()).front());
  client.edit("a.hlsl", 0, 35, 1, "typo");
  CHECK(client.diagnostics("a.hlsl").size() == 1);
  client.edit("a.hlsl", 0, 35, 4, "1");
  CHECK(client.diagnostics("a.hlsl").empty());
}

TEST_CASE("Slang's first hints are those that the reader is certain of, and the rest follow") {
  LspClient client;
  client.initialize(editor_capabilities({{"workspace", {{"inlayHint", {{"refreshSupport", true}}}}}}));
  client.open("a.slang",
              "struct Plain { float a; float3 b; };\nstruct Box<T> { T held; };\nConstantBuffer<Plain> "
              "plain;\nConstantBuffer<Box<float>> box;");
  const Strings first = client.hints("a.slang");
  client.wait_until_checked("a.slang");
  const Strings last = client.hints("a.slang");
  CHECK(std::ranges::contains(first, "0:33 offset 16, size 12"));
  CHECK(std::ranges::all_of(first,
                            [&last](const std::string& hint) { return std::ranges::contains(last, hint); }));
  CHECK(std::ranges::contains(last, "2:28 set 0, binding 0 (auto)"));
}

}  // namespace tests
