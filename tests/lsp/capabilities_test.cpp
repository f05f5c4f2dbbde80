// What each capability allows is from the LSP 3.17 specification.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <set>

#include "tests/lsp/idle.hpp"
#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* shader_with_everything = R"hlsl(#include "lamp.hlsli"
enum Mode { dim };
Texture2D one : register(t0);
Texture2D two : register(t0);
Texture2D idle : register(t5); Texture2D far : register(t9);
cbuffer Frame : register(b0) { Lamp lamp; float a; float4 b; };
[RootSignature("CBV(b0), DescriptorTable(SRV(t0, numDescriptors = 4))")]
float4 main() : SV_Target {
  return one[uint2(0, 0)] + two[uint2(0, 0)] + lerp(lamp.power, a, b.x) + far[uint2(0, 0)];
}
)hlsl";

Json at_place(int line, int character) { return {{"line", line}, {"character", character}}; }

/// A server with that shader open, and its lamp.hlsli on disk.
struct Capable {
  explicit Capable(const Json& capabilities) {
    client.folder().write("shadelens.json", R"({"targets": ["d3d12"], "matrix": {"N": [1, 2]}, "dxc": false})");
    client.folder().write("lamp.hlsli", "/// Gives *light*.\nstruct Lamp { float power; };\n");
    offered = client.initialize(capabilities).at("capabilities");
    client.open("a.hlsl", shader_with_everything);
    client.wait_until_checked("a.hlsl");
  }

  Json ask(const std::string& method, Json params = Json::object()) {
    params["textDocument"] = {{"uri", client.uri("a.hlsl")}};
    return client.request("textDocument/" + method, params).at("result");
  }

  Json actions() {
    return ask("codeAction", {{"range", {{"start", at_place(3, 0)}, {"end", at_place(3, 12)}}},
                              {"context", {{"diagnostics", Json::array()}}}});
  }

  /// The answer to each kind of request, and the diagnostics.
  Json everything() {
    Json all{
        {"offered", offered},
        {"actions", actions()},
        {"symbols", {ask("documentSymbol"), client.request("workspace/symbol", {{"query", ""}}).at("result")}},
        {"diagnostics", client.take_all("textDocument/publishDiagnostics")}};
    // On a type, a built-in, a member and an argument.
    for (const Json& place : {at_place(5, 32), at_place(7, 75), at_place(7, 84), at_place(7, 90)}) {
      for (const char* method : {"hover", "definition", "typeDefinition", "completion", "signatureHelp"})
        all[method].push_back(ask(method, {{"position", place}}));
    }
    all["rename"] = ask("rename", {{"position", at_place(5, 32)}, {"newName", "Torch"}});
    return all;
  }

  LspClient client;
  Json offered;
};

/// Of those parts of the protocol that a client has to ask for, the ones that are used anywhere in `json`.
std::set<std::string> optional_parts_in(const Json& json) {
  static const std::set<std::string> optional_keys{
      "children",     "codeActionKinds", "codeDescription", "commitCharacters",   "deprecated",
      "disabled",     "documentChanges", "insert",          "isPreferred",        "itemDefaults",
      "labelDetails", "prepareProvider", "preselect",       "relatedInformation", "tags",
      "targetUri"};
  std::set<std::string> used;
  if (!json.is_structured()) return used;
  for (const auto& [key, value] : json.items()) {
    if (optional_keys.contains(key)) used.insert(key);
    if (key == "kind" && (value == "markdown" || value == "quickfix" || value == "source.shadelens"))
      used.insert(value.get<std::string>());
    if (key == "kind" && value.is_number() && value > 18) used.insert("newer kind");
    if (key == "insertTextFormat" && value == 2) used.insert("snippet");
    if (key == "label" && value.is_array()) used.insert("label offsets");
    used.merge(optional_parts_in(value));
  }
  return used;
}

void write_many_shaders(const LspClient& client, int count) {
  client.folder().write("common.glsl", "const int n = 1;\n");
  for (int index = 0; index < count; ++index)
    client.folder().write(fmt::format("{}.comp", index),
                          "#version 450\n#include \"common.glsl\"\nvoid main() {}\n");
}

}  // namespace

TEST_CASE("a client that declares nothing gets nothing optional, and a modern one does") {
  Capable bare{Json::object()};
  const Json answers = bare.everything();
  CHECK(optional_parts_in(answers).empty());
  CHECK(answers["offered"]["codeActionProvider"] == true);
  CHECK(answers["offered"]["documentSymbolProvider"] == true);
  CHECK(answers["hover"][0]["contents"]["kind"] == "plaintext");
  CHECK_THAT(answers["hover"][0]["contents"]["value"], !ContainsSubstring("```") && !ContainsSubstring("**"));
  // What would be related information is in the message.
  CHECK_THAT(answers["diagnostics"].dump(), ContainsSubstring(R"(\na.hlsl:7: the root signature)"));

  wait_until_idle(bare.client);
  for (const char* method : {"client/registerCapability", "workspace/configuration",
                             "workspace/inlayHint/refresh", "workspace/codeLens/refresh", "shadelens/status"})
    CHECK(bare.client.take_all(method).empty());

  const std::set<std::string> used = optional_parts_in(Capable{editor_capabilities()}.everything());
  for (const char* part : {"children", "codeActionKinds", "markdown", "newer kind", "quickfix",
                           "relatedInformation", "source.shadelens", "tags"}) {
    CAPTURE(part);
    CHECK(used.contains(part));
  }
}

TEST_CASE("a hover is in the first of the client's formats that we can write") {
  const auto kind_with = [](const Json& formats) -> Json {
    Capable server{{{"textDocument", {{"hover", {{"contentFormat", formats}}}}}}};
    return server.ask("hover", {{"position", at_place(5, 32)}}).at("contents").at("kind");
  };
  CHECK(kind_with(Json::array({"html", "markdown"})) == "markdown");
  CHECK(kind_with(Json::array({"plaintext", "markdown"})) == "plaintext");
}

TEST_CASE("without action literals a choice is a command, and so is a fix if the client applies edits") {
  Capable bare{Json::object()};
  const Json choices = bare.actions();
  REQUIRE(choices.size() == 1);
  CHECK(choices[0]["command"] == "shadelens.selectVariant");
  CHECK(bare.client.request("workspace/executeCommand", choices[0]).contains("result"));

  Capable editing{{{"workspace", {{"applyEdit", true}}}}};
  const Json fix = editing.actions().at(0);
  REQUIRE(std::ranges::contains(editing.offered["executeCommandProvider"]["commands"], fix["command"]));
  REQUIRE(editing.client.request("workspace/executeCommand", fix).contains("result"));
  const Json edit = editing.client.take_method("workspace/applyEdit")["params"]["edit"];
  CHECK(edit.at("changes").at(editing.client.uri("a.hlsl")).at(0)["range"]["start"]["line"] == 3);
}

TEST_CASE("the first indexing of a project is one task, and reading it again after an edit is none") {
  LspClient client;
  write_many_shaders(client, 100);
  client.initialize(editor_capabilities({{"window", {{"workDoneProgress", true}}}}));
  client.open("common.glsl", "const int n = 1;\n");
  const Json create = client.take_method("window/workDoneProgress/create");
  const Json indexed = wait_until_idle(client).at("indexedShaders");
  CHECK(client.take_all("$/progress").empty());  // the token is not the server's to use yet
  client.send({{"id", create["id"]}, {"result", nullptr}});

  client.edit("common.glsl", 0, 14, 1, "2");
  CHECK(wait_until_idle(client).at("indexedShaders") > indexed);
  CHECK(client.take_all("window/workDoneProgress/create").empty());
  std::string kinds;
  std::vector<int> percentages;
  for (const Json& message : client.take_all("$/progress")) {
    CHECK(message["params"]["token"] == create["params"]["token"]);
    kinds += message["params"]["value"]["kind"].get<std::string>().front();
    percentages.push_back(message["params"]["value"].value("percentage", 100));
  }
  CHECK(kinds == "brrrrrrrrre");
  CHECK(percentages == std::vector{0, 10, 20, 30, 40, 50, 60, 70, 80, 90, 100});
}

TEST_CASE("indexing is not shown for a few shaders, or to a client that cannot show it") {
  for (const bool is_supported : {true, false}) {
    LspClient client;
    const int count = is_supported ? 5 : 100;
    write_many_shaders(client, count);
    client.initialize(editor_capabilities({{"window", {{"workDoneProgress", is_supported}}}}));
    client.open("common.glsl", "const int n = 1;\n");
    CHECK(wait_until_idle(client).at("indexedShaders") > count);
    CHECK(client.take_all("window/workDoneProgress/create").empty());
  }
}

}  // namespace tests
