#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "tests/support/executable.hpp"
#include "tests/support/lsp_client.hpp"
#include "tests/support/project.hpp"
#include "tests/support/spirv_with_lines.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string binary() {
  const Words words = glsl_with_lines(EShLangCompute,
                                      "layout(std430, set = 1, binding = 2) buffer B { float a[2]; float z; "
                                      "mat3 m; float y; } b;\nvoid main() { b.z = 1; }");
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof words[0]};
}

constexpr const char* assembly = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
OpDecorate %B Block
OpMemberDecorate %B 0 Offset 0
OpMemberDecorate %B 1 Offset 16
OpDecorate %data DescriptorSet 1
OpDecorate %data Binding 2
%void = OpTypeVoid
%float = OpTypeFloat 32
%vec3 = OpTypeVector %float 3
%B = OpTypeStruct %float %vec3 ; café
%pointer = OpTypePointer Uniform %B
%data = OpVariable %pointer Uniform
%signature = OpTypeFunction %void
%main = OpFunction %void None %signature
%start = OpLabel
OpReturn
OpFunctionEnd
)";

}  // namespace

TEST_CASE("a binary module is inspected, and a damaged one is spirv-invalid") {
  const Project project{
      {"a.spv", binary()}, {"bad/cut.spv", binary().substr(0, 120)}, {"bad/odd.spv", "hello"}};
  const Json unit = project.inspect({"a.spv"}).at(0);
  CHECK(unit["resources"][0]["layout"]["rule"] == "std430");
  CHECK(unit["entry_points"][0]["ranges"] ==
        Json::parse(R"([{"class": "descriptor", "space": 1, "index": 2, "count": 1}])"));
  CHECK(unit["entry_points"][0]["accesses"][0]["mode"] == "write");
  CHECK(project.findings({"bad"}) == Strings{"spirv-invalid bad/cut.spv:1", "spirv-invalid bad/odd.spv:1"});
  for (const Json& finding : project.lint({"bad"}))
    CHECK_THAT(finding["message"], ContainsSubstring("build this module again"));
}

TEST_CASE("a member that no Vulkan layout allows is spirv-invalid") {
  std::string text = assembly;
  text.replace(text.find("Offset 16"), 9, "Offset 17");
  text.replace(text.find("DescriptorSet 1"), 15, "DescriptorSet 0");
  CHECK_THAT(Project({{"a.spvasm", text}}).message(), ContainsSubstring("not aligned"));
}

TEST_CASE("pack writes the new layout, and nothing when it fails") {
  const Project project{{"a.spv", binary()}};
  REQUIRE(project.run({"pack", "a.spv", "--struct", "B", "--rule", "std140", "-o", "b.spv"}).status == 0);
  CHECK(project.offsets({"a.spv", "b.spv"}) == Strings{"0 8 16 64", "0 32 48 96"});
  for (const auto& [name, rule] : {std::pair{"Nowhere", "std140"}, {"B", "hlslCbuffer"}, {"B", "metal"}}) {
    const Outcome outcome = project.run({"pack", "a.spv", "--struct", name, "--rule", rule, "-o", "c.spv"});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.error, ContainsSubstring("cannot pack a.spv"));
    CHECK_FALSE(std::filesystem::exists(project.folder().path("c.spv")));
  }
  project.folder().write("a.comp", "void main() {}\n\n");
  CHECK(project.run({"pack", "a.spv", "--struct", "B", "--rule", "std140", "-o", "a.comp"}).status == 2);
  CHECK(read_file(project.folder().path("a.comp")) == "void main() {}\n\n");
}

TEST_CASE("SPIR-V text has hints, hovers, definitions and errors in the editor") {
  LspClient client;
  client.initialize();
  client.open("a.spvasm", assembly);
  CHECK(client.hints("a.spvasm") == Strings{"12:24 offset 0, size 4, padding 12", "12:30 offset 16, size 12",
                                            "12:30 size 28, std140", "14:35 set 1, binding 2"});
  CHECK_THAT(client.hover("a.spvasm", 13, 34)["contents"]["value"],
             ContainsSubstring("%B = OpTypeStruct") && ContainsSubstring("size 28"));
  const Json place{{"textDocument", {{"uri", client.uri("a.spvasm")}}},
                   {"position", {{"line", 7}, {"character", 12}}}};
  CHECK(client.request("textDocument/definition", place)["result"]["range"]["start"]["line"] == 14);

  for (const auto& [line, text] : {std::pair{10, "OpTypo "}, {11, "%bad = OpTypeVector %float 7\n"}}) {
    const std::string name = fmt::format("{}.spvasm", line);
    client.open(name, assembly);
    client.edit(name, line, 0, 0, text);
    Json found;
    while (found.empty() || found[0]["code"] != "spirv-invalid") found = client.diagnostics(name);
    CHECK(found[0]["range"]["start"]["line"] == line);
  }
}

TEST_CASE("generated code comes with its source lines") {
  const Project project{
      {"a.slang",
       "RWStructuredBuffer<float> data;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void first() {}\n"
       "[shader(\"compute\")] [numthreads(1, 1, 1)] void second() {\n  data[0] = 42;\n}"},
      {"a.comp", "#version 450\nlayout(binding = 0) buffer B { float a; };\nvoid main() {\n  a = 42;\n}"}};
  const auto line_of = [&project](const std::string& word, Strings arguments) {
    arguments.insert(arguments.begin(), {"ir", "--format", "json"});
    const Json report = Json::parse(project.run(arguments).out);
    const auto found = std::ranges::find_if(
        report["lines"], [&](const Json& line) { return line.value("text", "").contains(word); });
    return found == report["lines"].end() ? Json("absent") : (*found)["line"];
  };
  CHECK(line_of("OpStore", {"a.comp"}) == 4);
  CHECK(line_of("OpStore", {"a.slang"}) == "absent");
  CHECK(line_of("OpStore", {"a.slang", "--entry", "second"}) == 4);
  CHECK(line_of("42", {"a.slang", "--entry", "second", "--emit", "hlsl"}) == 4);
  CHECK(line_of("42", {"a.slang", "--entry", "second", "--emit", "metal"}) == 4);
  CHECK(line_of("@compute", {"a.slang", "--emit", "wgsl"}) != "absent");
  CHECK_THAT(project.run({"ir", "a.comp"}).out, ContainsSubstring("; a.comp:4: a = 42;\n"));
  CHECK(project.run({"ir", "a.comp", "--emit", "metal"}).status == 2);
}

TEST_CASE("the editor gets a lens, a faded resource, a quick fix and the IR") {
  const WithoutDxc without_dxc;
  LspClient client;
  client.initialize();
  client.open("a.hlsl",
              "Texture2D a : register(t0);\nTexture2D b : register(t0);\nTexture2D idle : "
              "register(t1);\nfloat4 main() : SV_Target { return a[0] + b[0]; }");
  const Json document{{"uri", client.uri("a.hlsl")}};
  CHECK(client.request("textDocument/codeLens",
                       {{"textDocument", document}})["result"][0]["command"]["title"] == "t0");
  const Json diagnostics = client.diagnostics("a.hlsl", true);
  REQUIRE(diagnostics.size() == 2);
  CHECK(diagnostics[1]["tags"] == Json::array({1}));

  const Json actions = client.request("textDocument/codeAction", {{"textDocument", document},
                                                                  {"range", diagnostics[0]["range"]},
                                                                  {"context", {{"triggerKind", 2}}}})["result"];
  CHECK(actions.at(0)["edit"]["changes"][client.uri("a.hlsl")][0]["newText"] == "t2");
  const Json listing = client.request("shadelens/ir", {{"textDocument", document}})["result"];
  CHECK_THAT(listing["text"], ContainsSubstring("OpImageFetch"));
  CHECK(listing["origins"].back()["sourceLine"] == 3);
  CHECK(client.request("shadelens/ir", {{"textDocument", document}, {"entryPoint", "mian"}}).contains("error"));
}

}  // namespace tests
