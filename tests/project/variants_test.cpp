#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/executable.hpp"
#include "tests/support/project.hpp"

namespace tests {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("lint checks each variant on each target, and says once where a finding holds") {
  const WithoutDxc without_dxc;
  const Project project{
      {"shadelens.json",
       R"({"targets": ["d3d12", "vulkan"], "variants": {"low": {}, "high": {"defines": ["HIGH"]}},
                                               "overrides": [{"files": "a.*", "matrix": {"FOG": [null, 1]}}]})"},
      {"a.hlsl", "void f() {\nalways;\n#if defined(HIGH) && __spirv__\nrarely;\n#endif\n}"}};
  Strings names;
  for (const Json& unit : project.inspect({"a.hlsl", "--target", "d3d12"})) names.push_back(unit["variant"]);
  CHECK(names == Strings{"low,no FOG", "low,FOG=1", "high,no FOG", "high,FOG=1"});

  const Json findings = project.lint();
  REQUIRE(findings.size() == 2);
  CHECK(findings[0]["variants"] == names);
  CHECK(findings[1]["targets"] == Strings{"vulkan"});
  CHECK_THAT(project.run({"lint"}).out,
             ContainsSubstring("include its file [compile-error]") &&
                 ContainsSubstring("(on vulkan; in variants 'high,no FOG', 'high,FOG=1')"));
  CHECK(project.findings({"--variant", "low,FOG=1"}).size() == 1);
  CHECK_THAT(project.run({"lint", "--variant", "low,FOG=2"}).error,
             ContainsSubstring("did you mean 'low,FOG=1'?"));
}

TEST_CASE("a matrix that is too large is refused by name") {
  Json matrix;
  for (int axis = 0; axis < 40; ++axis) matrix[fmt::format("A{}", axis)] = {0, 1};
  const Project project{{"shadelens.json", Json{{"matrix", matrix}}.dump()}, {"a.hlsl", ""}};
  CHECK_THAT(project.message(), ContainsSubstring("limit of 4096"));
}

TEST_CASE("compile commands give variants, entry points and flags") {
  const Project project{
      {"shadelens.json", R"({"compileCommands": "out/compile_commands.json"})"},
      {"out/compile_commands.json", R"([
        {"directory": "..", "file": "a.hlsl", "command": "C:\\sdk\\DXC.exe /T cs_6_2 /E run /I \"my inc\" /Zpr /Fo out\\rows.cso a.hlsl"},
        {"directory": "..", "file": "a.hlsl", "arguments": ["dxc", "-Tcs_6_0", "-Erun", "-Imy inc", "-spirv", "-fvk-use-scalar-layout",
                                                            "-fvk-b-shift", "10", "all", "-Fo", "tight.spv", "a.hlsl"]},
        {"directory": ".", "file": "../b.txt", "command": "glslc -fshader-stage=compute '-DT=vec3 ' ../b.txt -o three.spv"},
        {"directory": ".", "file": "../b.txt", "command": "cmake -E env glslangValidator -V -S comp -DT=vec2 ../b.txt -o two.spv"},
        {"directory": "..", "file": "c.slang", "command": "slangc c.slang -target dxil -entry run -stage compute -o c.dxil"},
        {"directory": "..", "file": "main.cpp", "command": "g++ -c main.cpp"}])"},
      {"my inc/m.h", "#define M float2x3"},
      {"other/m.h", "#define M float"},
      {"a.hlsl",
       "#include \"m.h\"\ncbuffer B : register(b1) { M m; float z; };\n[numthreads(1, 1, 1)] void run() {}"},
      {"b.txt", "#version 450\nlayout(binding = 0) uniform B { float a; T b; };\nvoid main() {}"},
      {"c.slang", "cbuffer B { float a; float3 b; }\n[numthreads(1, 1, 1)] void run() {}"},
      {"main.cpp", "int main() {}"}};
  CHECK(project.findings().empty());
  CHECK(project.offsets({"."}) == Strings{"0 28", "0 24", "0 16", "0 8", "0 4"});
  const Json units = project.inspect({"a.hlsl", "--variant", "tight"});
  REQUIRE(units.size() == 1);
  CHECK(units[0]["resources"][0]["index"] == 11);
  CHECK(units[0]["entry_points"][0]["name"] == "run");
}

TEST_CASE("null in a matrix undefines a macro that weaker settings define") {
  const Project project{{"shadelens.json", R"({"defines": ["A"], "matrix": {"A": [null, 1], "B": [1]}})"},
                        {"a.hlsl", "cbuffer C : register(b0) {\n#ifdef A\nfloat a;\n#endif\nfloat z; };"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0", "0 4"});
}

TEST_CASE("a response file is read, and a flag that moves slots in another way makes them unknown") {
  const Project project{
      {"shadelens.json", R"({"compileCommands": "c.json", "searchProject": false})"},
      {"c.json",
       R"([{"directory": ".", "file": "a.hlsl", "command": "dxc @flags.rsp -fvk-bind-globals 7 3 a.hlsl"}])"},
      {"flags.rsp", "/I./inc\r\n-spirv\r\n"},
      {"inc/b.h", "float a;"},
      {"a.hlsl", "#include \"b.h\""}};
  const Json globals = project.inspect({"a.hlsl"}).at(0)["resources"].at(0);
  CHECK(globals["class"] == "descriptor");
  CHECK(globals["index"].is_null());
  CHECK_THAT(globals["note"], ContainsSubstring("-fvk-bind-globals"));
}

}  // namespace tests
