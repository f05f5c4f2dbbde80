#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/rules/rule.hpp"
#include "tests/support/command.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Json = nlohmann::json;

constexpr std::string_view clean = "#version 450\nvoid main() {}\n";

}  // namespace

TEST_CASE("inspect prints the public JSON") {
  const ScratchFolder folder;
  folder.write("inc/Light.h", "struct Light { float3 direction; float power; };");
  folder.write("a.hlsl",
               "#include \"LIGHT.H\"\ncbuffer Frame : register(b1, space2) { float time; Light lights[N]; };");
  const Outcome outcome = shadelens(folder, {"inspect", "a.hlsl", "--format", "json", "-Iinc", "-D", "N=2",
                                             "--target", "d3d12", "--target", "metal"});
  REQUIRE(outcome.status == 0);
  const Json report = Json::parse(outcome.out).flatten();
  const Json expected = Json::parse(R"({"version": 1, "units": [
    {"file": "a.hlsl", "language": "hlsl", "target": "d3d12", "variant": null, "resources": [
      {"name": "Frame", "kind": "uniform-buffer", "line": 2, "class": "b", "space": 2, "index": 1, "count": 1,
       "layout": {"name": "Frame", "rule": "hlslCbuffer", "size": 48, "members": [
         {"name": "time", "type": "float", "offset": 0, "size": 4},
         {"name": "lights", "type": "Light[2]", "offset": 16, "size": 32, "stride": 16, "members": [
           {"name": "direction", "offset": 16}, {"name": "power", "offset": 28}]}]}}]},
    {"target": "metal", "resources": [{"class": null, "index": null}]}]})")
                            .flatten();
  for (const auto& [pointer, value] : expected.items()) {
    INFO(pointer);
    CHECK(report.at(pointer) == value);
  }
}

TEST_CASE("lint quotes the line with a caret, and its status says what it found") {
  const ScratchFolder folder;
  folder.write("good.comp", clean);
  folder.write("sub/bad.comp", "#version 450\nvoid main() {\n\t/* é\x1b */ typo;\n}\n");
  folder.write("sub/Program.cs", "class Program { int shader; }");
  CHECK(shadelens(folder, {"lint", "good.comp"}).status == 0);
  CHECK(shadelens(folder, {"inspect", "sub/bad.comp"}).status == 0);

  const Outcome text = shadelens(folder, {"lint"});
  CHECK(text.status == 1);
  CHECK(text.out ==
        "sub/bad.comp:3:11: error: 'typo': undeclared identifier [compile-error]\n"
        "    3 | \t/* é\uFFFD */ typo;\n"
        "      | \t         ^~~~\n\n"
        "2 files: 1 error, 0 warnings, 0 notes\n");
  CHECK(Json::parse(shadelens(folder, {"lint", "--format", "json", "."}).out) ==
        Json::parse(R"({"version": 1, "files": 2, "not_compiled": 0, "skipped": {}, "errors": [], "findings": [
    {"rule": "compile-error", "severity": "error", "message": "'typo': undeclared identifier", "file": "sub/bad.comp",
     "line": 3, "column": 11, "end_line": 3, "end_column": 15, "targets": ["vulkan"], "variants": []}]})"));
}

TEST_CASE("a finding in a header is reported once, and --strict fails on checks-limited") {
  const ScratchFolder folder;
  folder.write("b.h", "float2 old(float2 v) { return v > 0 ? v : -v; }");
  for (const std::string_view name : {"one.hlsl", "two.hlsl"}) folder.write(name, "#include \"b.h\"");
  const Outcome outcome = shadelens(folder, {"lint", "--format", "json", "one.hlsl", "two.hlsl"});
  CHECK(outcome.status == 0);
  CHECK(Json::parse(outcome.out)["findings"].size() == 1);
  CHECK(shadelens(folder, {"lint", "--strict", "one.hlsl"}).status == 1);
}

TEST_CASE("bad input is named, and exits with 2") {
  const ScratchFolder folder;
  folder.write("good.comp", clean);
  folder.write("binary.comp", std::string_view{"\x03\x02\x23\x07\0\0", 6});
  folder.write("wide.hlsl", std::string_view{"f\0", 2});
  folder.write("notes.txt", "hello");
  make_special_file(folder.path("pipe.comp"));
  const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
      {{"lint", "gone.comp"}, is_windows ? "not found" : "No such file"},
      {{"inspect", "binary.comp"}, "binary"},
      {{"lint", "wide.hlsl"}, "UTF-16 with no byte order mark"},
      {{"lint", "pipe.comp"}, is_windows ? "not found" : "not a regular file"},
      {{"lint", "notes.txt"}, "cannot tell the language"},
      {{"lint", "--frobnicate"}, "--frobnicate"},
      {{"lint", "--target", "dx9"}, "'dx9' is not a target"},
      {{"inspect", "good.comp", "--rule", "tight"}, "'tight' is not a layout rule"},
      {{"inspect", "good.comp", "--entry", "main:nope"}, "'nope' is not a stage"},
      {{"explain", "nope"}, "'nope' is not a rule"},
      {{}, "give a command"},
  };
  for (const auto& [arguments, message] : cases) {
    const Outcome outcome = shadelens(folder, arguments);
    CHECK_THAT(outcome.error, ContainsSubstring(message));
    CHECK(outcome.status == 2);
  }
  CHECK_THAT(shadelens(folder, {"lint", "gone.comp", "good.comp"}).out, ContainsSubstring("1 file: 0 errors"));
}

TEST_CASE("a file as Windows saves it gives the same report") {
  const ScratchFolder folder;
  const auto report = [&](std::string_view start, std::string_view ending, std::string_view comment) {
    folder.write(
        "a.frag",
        fmt::format("{0}#version 450{1}layout(binding = 0) uniform B {{ /*{2}*/ float a; vec3 b; }};{1}"
                    "void main() {{ /*{2}*/ typo; }}{1}",
                    start, ending, comment));
    return shadelens(folder, {"inspect", "a.frag", "--format", "json"}).out;
  };
  const std::string plain = report("", "\n", "ec");
  CHECK_THAT(plain, ContainsSubstring("\"column\": 22"));
  CHECK(report("\xEF\xBB\xBF", "\r\n", "é©") == plain);
  CHECK(report("", "\r\n", "\xE9\xA9") == plain);
}

TEST_CASE("a compiler that crashes or hangs costs only its own file") {
  const ScratchFolder folder;
  // glslang compares each member's name with every other's, which here takes over a minute.
  std::string members;
  for (int member = 0; member < 190'000; ++member) members += fmt::format("float m{};\n", member);
  folder.write("1.comp", fmt::format("#version 450\n#if {}1{}\n#endif\nvoid main() {{}}",
                                     std::string(200000, '('), std::string(200000, ')')));
  folder.write("2.comp", "#version 450\nstruct S {" + members + "};\nvoid main() {}");
  folder.write("3.comp", "#version 450\nvoid main() { typo; }");
  const Json findings =
      Json::parse(shadelens(folder, {"lint", "-j", "1", "--timeout", "3", "--format", "json"}).out)["findings"];
  REQUIRE(findings.size() == 3);
  CHECK_THAT(findings[0]["message"], ContainsSubstring("glslang crashed"));
  CHECK_THAT(findings[1]["message"], ContainsSubstring("time limit of 3 s"));
  CHECK(findings[2]["rule"] == "compile-error");
}

TEST_CASE("the manual has what the executable prints") {
  const ScratchFolder folder;
  const std::string rules = read_file(SHADELENS_ROOT "/docs/rules.md");
  for (const core::rules::Rule& rule : core::rules::all_rules()) {
    CHECK_THAT(rules, ContainsSubstring(shadelens(folder, {"explain", std::string{rule.name}}).out));
  }
  std::filesystem::create_directory(folder.path("docs"));
  std::filesystem::copy(SHADELENS_ROOT "/docs/examples", folder.path("docs/examples"));
  CHECK_THAT(read_file(SHADELENS_ROOT "/README.md"),
             ContainsSubstring(shadelens(folder, {"inspect", "docs/examples/particles.comp"}).out));
  const std::string compared = shadelens(folder, {"inspect", "--compare", "docs/examples/rules.hlsl"}).out;
  CHECK_THAT(read_file(SHADELENS_ROOT "/docs/layout.md"),
             ContainsSubstring(compared.substr(compared.find("each rule") + 9)));
  CHECK(shadelens(folder, {"lint", "--strict", "docs/examples"}).status == 0);
}

}  // namespace tests
