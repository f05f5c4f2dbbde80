#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>

#include "core/project/settings_reader.hpp"
#include "core/rules/rule.hpp"
#include "core/source/glob.hpp"
#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* sized_by_n = "cbuffer B : register(b0) { float4 a[N]; float z; };";

}  // namespace

TEST_CASE("settings are found up the tree, and overrides, variants and flags win in that order") {
  const Project project{{"shadelens.json",
                         "\xEF\xBB\xBF{ // caf\xE9\r\n\t\"defines\": {\"N\": 1}, /* and */\r\n"
                         R"("overrides": [{"files": "Deep\\**\\*.{hlsl,fx}", "defines": ["N=2"]},
                                              {"files": "v.hlsl", "variants": {"big": {"defines": ["N=3"]}}},], })"},
                        {"sub/a.hlsl", sized_by_n},
                        {"deep/er/a.hlsl", sized_by_n},
                        {"deep/v.hlsl", sized_by_n},
                        {"other.json", R"({"defines": "N=5"})"}};
  CHECK(project.offsets({"sub", "deep"}) == Strings{"0 16", "0 32", "0 48"});
  CHECK(project.assumed("defines", {"sub"}) == Strings{"N=1 (from shadelens.json:2)"});
  CHECK(project.offsets({"deep/v.hlsl", "-DN=4"}) == Strings{"0 64"});
  CHECK(project.offsets({"sub", "--config", "other.json"}) == Strings{"0 80"});
  CHECK(project.run({"lint", "--config", "gone.json"}).status == 2);
}

TEST_CASE("a bad key or value is reported at its line, with the likely one") {
  const auto [member, advice] = GENERATE(table<std::string, std::string>({
      {R"("includePath": [])", "did you mean 'includePaths'?"},
      {R"("targets": ["vulcan"])", "did you mean 'vulkan'?"},
      {R"("shaderModel": "6.6")", "inside \"conventions\""},
      {R"("conventions": {"shaderModel": 7})", "6.8, 6.9"},
      {R"("conventions": {"16BitTypes": "true"})", "without quotes"},
      {R"("conventions": {"registerShifts": {"t": -1}})", "whole number"},
      {R"("rules": {"compile-eror": "off"})", "did you mean 'compile-error'?"},
      {R"("rules": {"compile-error": "warn"})", "did you mean 'warning'?"},
      {R"("defines": ["=1"])", "NAME=VALUE"},
      {R"("includePaths": ["shader"])", "did you mean 'shaders'?"},
      {R"("overrides": [{"defines": []}])", "\"files\""},
      {R"("variants": {"a": {"exclude": []}})", "at the top"},
      {R"("defines": [] "targets": [])", "not JSON"},
  }));
  INFO(member);
  const Project project{{"shadelens.json", fmt::format("{{\n{}\n}}", member)},
                        {"shaders/a.comp", "#version 450\nvoid main() {}"},
                        {"shaders/b.comp", "#version 450\nvoid main() {}"}};
  CHECK(project.findings() == Strings{"invalid-setting shadelens.json:2"});
  CHECK_THAT(project.message({"shadelens.json"}), ContainsSubstring(advice));
}

TEST_CASE("every beginning of a settings file gives settings or a problem") {
  const std::string text =
      R"({"matrix": {"A": [null, -1.5e3, "x\"é"]}, /* c */ "variants": {"v": {"rules": {},}}, "exclude": [[]],})";
  for (std::size_t length = 1; length < text.size(); ++length)
    REQUIRE(core::read_settings_file(
                std::make_shared<core::SourceFile>(core::Path::verbatim("/a"), text.substr(0, length)))
                .is_unreadable);
  CHECK(core::read_settings_file(std::make_shared<core::SourceFile>(core::Path::verbatim("/a"), text))
            .settings.matrix->size() == 3);
  CHECK(core::read_settings_file(
            std::make_shared<core::SourceFile>(core::Path::verbatim("/a"), std::string(100000, '[')))
            .is_unreadable);
}

TEST_CASE("the schema and the manual have every key and every rule") {
  const Json schema = Json::parse(read_file(SHADELENS_ROOT "/docs/shadelens.schema.json"));
  const std::string manual = read_file(SHADELENS_ROOT "/docs/settings.md");
  std::set<std::string> described;
  for (const auto& [key, value] : schema.at("properties").items()) {
    described.insert(key);
    if (key != "conventions" && key != "limits" && key != "host") continue;
    for (const auto& inner : schema.at("definitions").at(key).at("properties").items())
      described.insert(key + "." + inner.key());
  }
  CHECK(described == std::set<std::string>{std::from_range, core::setting_names()});
  for (const std::string& name : described)
    CHECK_THAT(manual, ContainsSubstring(fmt::format("`{}`", name.substr(name.find('.') + 1))));
  Strings rules;
  for (const core::rules::Rule& rule : core::rules::all_rules()) rules.emplace_back(rule.name);
  CHECK(schema.at("/definitions/rules/propertyNames/enum"_json_pointer) == rules);
}

// The expected matches are those of `git check-ignore`.
TEST_CASE("globs match as git's do") {
  CHECK(core::Glob{"*.spv"}.covers("a/b/c.spv"));
  CHECK(core::Glob{"build/"}.covers("a/build/c"));
  CHECK_FALSE(core::Glob{"build/"}.covers("a/build"));
  CHECK_FALSE(core::Glob{"/build"}.covers("a/build/c"));
  CHECK_FALSE(core::Glob{"a/*.h"}.covers("a/b/c.h"));
  CHECK(core::Glob{"a/**/c.[gh]"}.covers("a/c.h"));
  CHECK_FALSE(core::Glob{"a/**"}.matches("a", true));
}

TEST_CASE("virtual roots, and a preamble in each language") {
  const auto [name, body] = GENERATE(table<std::string, std::string>({
      {"a.comp",
       "layout(binding = 0) uniform B { vec4 a[N]; float z; };\nvoid main() { float f = a[N - 1].x + typo; }"},
      {"a.hlsl", std::string{sized_by_n} + "\nvoid f() { float f = a[N - 1].x + typo; }"},
      {"a.slang", std::string{sized_by_n} + "\nvoid f() { float f = a[N - 1].x + typo; }"},
  }));
  const Project project{
      {"shadelens.json",
       R"({"searchProject": false, "preamble": "first.h", "virtualRoots": {"/Engine": "third"}})"},
      {"first.h", std::string{name == "a.comp" ? "#version 450" : ""} + "\n#include \"/Engine/n.h\""},
      {"third/n.h", "#define N 2"},
      {name, body}};
  CHECK(project.findings() == Strings{fmt::format("compile-error {}:2", name)});
  CHECK(project.offsets({name}) == Strings{"0 32"});
}

TEST_CASE("the settings of other tools give include paths and defines") {
  const auto [name, text] = GENERATE(table<std::string, std::string>({
      {"shadertoolsconfig.json",
       R"({"hlsl.additionalIncludeDirectories": [".\\two"], "hlsl.preprocessorDefinitions": {"K": 2}})"},
      {"slangdconfig.json", R"({"slang.additionalSearchPaths": ["two"], "slang.predefinedMacros": ["K=2"]})"},
      {".vscode/settings.json",
       R"({"slang.additionalSearchPaths": ["${workspaceFolder}/two"], "slang.predefinedMacros": ["K=2"],})"},
  }));
  const Project project{{name, text},
                        {"one/n.h", "#define N 1"},
                        {"two/n.h", "#define N (2 * K)"},
                        {"src/a.hlsl", std::string{"#include \"n.h\"\n"} + sized_by_n}};
  CHECK(project.offsets({"src"}) == Strings{"0 64"});
}

// The offsets are Slang's for its own flags. DXC's docs/SPIR-V.rst gives the same rules for its flags.
TEST_CASE("conventions change the layout as the compilers' flags do") {
  const std::string name = GENERATE("a.hlsl", "a.slang");
  const auto [conventions, offsets] = GENERATE(table<std::string, std::string>({
      {R"("vulkanLayout": "gl", "matrices": "row-major")", "0 16 32 64 96"},
      {R"("vulkanLayout": "gl")", "0 16 32 64 112"},
      {R"("vulkanLayout": "dx", "matrices": "row-major")", "0 4 16 48 76"},
      {R"("vulkanLayout": "scalar")", "0 4 16 24 48"},
      {R"("vulkanLayout": "c")", "0 4 16 24 48"},
  }));
  INFO(name << conventions);
  const Project project{
      {"shadelens.json", fmt::format(R"({{"targets": "vulkan", "conventions": {{{}}}}})", conventions)},
      {name, "struct S { float a; float3 b; float c[2]; float2x3 m; float z; }; ConstantBuffer<S> s;"}};
  CHECK(project.offsets({name}) == Strings{offsets});
}

TEST_CASE("register shifts move Vulkan bindings, and no D3D register") {
  const std::string name = GENERATE("a.hlsl", "a.slang");
  const Project project{
      {"shadelens.json", R"({"targets": ["vulkan", "d3d12"],
                           "conventions": {"registerShifts": [{"t": 100, "s": 200}, {"t": 300, "space": 1}]}})"},
      {name, "Texture2D a : register(t1); Texture2D b : register(t2, space1); SamplerState c : register(s3);"}};
  std::vector<int> indices;
  for (const Json& unit : project.inspect({name})) {
    for (const Json& resource : unit["resources"]) indices.push_back(resource["index"]);
  }
  CHECK(indices == std::vector{101, 302, 203, 1, 2, 3});
}

TEST_CASE("versions and 16-bit types reach the reader and the compiler") {
  const Project project{
      {"a.hlsl",
       "#if __SHADER_TARGET_MINOR != 2 || __HLSL_VERSION != 2018\n#error wrong\n#endif\n"
       "cbuffer B : register(b0) { half a; half b; };"},
      {"a.rgen", "#version 460\n#extension GL_EXT_ray_tracing : require\nvoid main() {}"},
      {"shadelens.json",
       R"({"conventions": {"16BitTypes": true, "shaderModel": 6.2, "hlslVersion": 2018, "spirvVersion": "1.3"}})"}};
  CHECK(project.offsets({"a.hlsl"}) == Strings{"0 2"});
  CHECK(project.findings() == Strings{"compile-error a.rgen:2"});
}

TEST_CASE("limits and rule severities") {
  const Project project{{"a.comp",
                         "#version 450\nlayout(push_constant) uniform P { mat4 a; mat4 b;\nfloat c; float d; "
                         "};\nvoid main() {}"}};
  const auto severity_with = [&project](std::string_view settings, const Strings& flags = {}) {
    project.folder().write("shadelens.json", settings);
    const Json findings = project.lint(flags);
    return findings.empty() ? "none" : findings[0]["severity"].get<std::string>();
  };
  CHECK(project.message() ==
        "'c' ends at byte 132 of the push constants, and the block needs 136; Vulkan before 1.4 guarantees "
        "only 128. Move some members into a buffer");
  CHECK(severity_with("") == "info");
  CHECK(severity_with(R"({"limits": {"pushConstantBytes": 136}})") == "none");
  CHECK(severity_with(R"({"limits": {"pushConstantBytes": 135}})") == "error");
  CHECK(severity_with(R"({"rules": {"push-constant-overflow": "warning"}})") == "warning");
  CHECK(severity_with(R"({"rules": {"push-constant-overflow": "off"}})") == "none");
  CHECK(severity_with(R"({"rules": {"push-constant-overflow": "off"}})",
                      {"--enable", "push-constant-overflow"}) == "info");
}

TEST_CASE("init writes settings that are valid and have the guessed folders, and never overwrites") {
  const Project project{{is_windows ? "lib 'x'/n.h" : "lib \"x\"/n.h", "#define N 2"},
                        {"src/a.hlsl", std::string{"#include \"n.h\"\n"} + sized_by_n}};
  REQUIRE(project.run({"init"}).status == 0);
  CHECK(project.findings().empty());
  CHECK(project.assumed("include path", {"src"}).empty());
  project.folder().write("shadelens.json", "// mine");
  CHECK(project.run({"init"}).status == 2);
  CHECK(read_file(project.folder().path("shadelens.json")) == "// mine");
}

}  // namespace tests
