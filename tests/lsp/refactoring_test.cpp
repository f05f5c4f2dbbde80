// Renaming, the call hierarchy and formatting, as an editor asks for them.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/lsp_client.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

constexpr int request_failed_code = -32803;

Json ask_to_refactor(LspClient& client, const std::string& method, const std::string& name, int line,
                     int character, Json params = Json::object()) {
  params.update({{"textDocument", {{"uri", client.uri(name)}}},
                 {"position", {{"line", line}, {"character", character}}}});
  return client.request("textDocument/" + method, params);
}

/// "line:start-end", from 0.
std::string span_of(const Json& range) {
  return fmt::format("{}:{}-{}", range["start"].value("line", -1), range["start"].value("character", -1),
                     range["end"].value("character", -1));
}

std::vector<std::string> edits_of(const Json& edits) {
  std::vector<std::string> all;
  for (const Json& edit : edits)
    all.push_back(fmt::format("{} '{}'", span_of(edit["range"]), edit.value("newText", "")));
  return all;
}

/// The other function of each, with the places of the calls.
std::vector<std::string> calls_of(LspClient& client, const std::string& direction, const Json& item) {
  std::vector<std::string> all;
  const Json calls =
      client.request(fmt::format("callHierarchy/{}Calls", direction), {{"item", item}}).at("result");
  for (const Json& call : calls) {
    std::string& text = all.emplace_back(call.at(direction == "incoming" ? "from" : "to").at("detail"));
    for (const Json& range : call.at("fromRanges")) text += " " + span_of(range);
  }
  return all;
}

}  // namespace

TEST_CASE("a rename edits unsaved text and files that are not open", "[lsp][rename]") {
  LspClient client;
  CHECK(client.initialize()["capabilities"]["renameProvider"] == Json{{"prepareProvider", true}});
  client.folder().write("shadelens.json", "{}");
  client.folder().write("common.hlsli", "\xEF\xBB\xBF/* é */ float gain;\r\n");
  client.folder().write("a.hlsl", "#include \"common.hlsli\"\n");
  client.open("a.hlsl", "#include \"common.hlsli\"\nfloat4 main() : SV_Target { return sin(gain); }\n");

  const Json prepared = ask_to_refactor(client, "prepareRename", "a.hlsl", 1, 43).at("result");
  CHECK(span_of(prepared["range"]) == "1:39-43");
  CHECK(prepared["placeholder"] == "gain");
  CHECK(ask_to_refactor(client, "prepareRename", "a.hlsl", 1, 26).at("result").is_null());
  CHECK_THAT(ask_to_refactor(client, "prepareRename", "a.hlsl", 1, 36).at("error").value("message", ""),
             Catch::Matchers::StartsWith("cannot rename 'sin': it is built into"));

  const Json changes =
      ask_to_refactor(client, "rename", "a.hlsl", 1, 40, {{"newName", "level"}}).at("result").at("changes");
  CHECK(changes.size() == 2);
  CHECK(edits_of(changes.at(client.uri("a.hlsl"))) == std::vector<std::string>{"1:39-43 'level'"});
  CHECK(edits_of(changes.at(client.uri("common.hlsli"))) == std::vector<std::string>{"0:14-18 'level'"});

  const Json refused = ask_to_refactor(client, "rename", "a.hlsl", 1, 40, {{"newName", "main"}});
  CHECK(error_code(refused) == request_failed_code);
  CHECK_THAT(refused["error"].value("message", ""),
             Catch::Matchers::StartsWith("cannot rename 'gain': it would collide"));
}

TEST_CASE("a client that cannot prepare a rename is not offered that", "[lsp][rename]") {
  LspClient client;
  CHECK(client.initialize(Json::object())["capabilities"]["renameProvider"] == true);
}

TEST_CASE("the call hierarchy follows overloads and macros across files", "[lsp][calls]") {
  using Calls = std::vector<std::string>;
  LspClient client;
  client.initialize();
  client.folder().write("shadelens.json", "{}");
  client.folder().write("common.hlsli",
                        "float leaf(float a);\n"
                        "float2 leaf(float2 a) { return a; }\n"
                        "float leaf(float a) { return sin(a); }\n"
                        "#define LEAF leaf(1.0f)\n");
  client.folder().write("b.hlsl", "#include \"common.hlsli\"\nfloat4 main() : SV_Target { return LEAF; }\n");
  const std::string text =
      "#include \"common.hlsli\"\n"
      "struct S { float f(float a) { return leaf(a) + leaf(a); } };\n"
      "float4 main(float2 v : V) : SV_Target { S s; return s.f(leaf(v).x); }\n";
  client.folder().write("a.hlsl", text);
  client.open("a.hlsl", text);

  const Json leaves = ask_to_refactor(client, "prepareCallHierarchy", "a.hlsl", 1, 38).at("result");
  REQUIRE(leaves.size() == 1);
  CHECK(leaves[0]["uri"] == client.uri("common.hlsli"));
  CHECK(span_of(leaves[0]["selectionRange"]) == "2:6-10");
  CHECK(calls_of(client, "incoming", leaves[0]) == Calls{"S::f(float a) 1:37-41 1:47-51", "main() 1:35-39"});
  CHECK(calls_of(client, "outgoing", leaves[0]).empty());

  const Json main = ask_to_refactor(client, "prepareCallHierarchy", "a.hlsl", 2, 8).at("result").at(0);
  CHECK(calls_of(client, "outgoing", main) == Calls{"S::f(float a) 2:54-55", "leaf(float2 a) 2:56-60"});
  CHECK(ask_to_refactor(client, "prepareCallHierarchy", "a.hlsl", 2, 42).at("result").is_null());
}

TEST_CASE("formatting gives the smallest edits, of a document or a range", "[lsp][formatting]") {
  needs_program("clang-format");
  LspClient client;
  client.initialize();
  client.open("a.hlsl", "void f() {\r\n a =1;\r\nb = 2;\r\n}\r\n");
  Json params{{"options", {{"tabSize", 2}, {"insertSpaces", true}}}};
  CHECK(edits_of(ask_to_refactor(client, "formatting", "a.hlsl", 0, 0, params).at("result")) ==
        std::vector<std::string>{"1:1-1 ' '", "1:4-4 ' '", "2:0-0 '  '"});
  params["range"] =
      Json::parse(R"({"start": {"line": 1, "character": 0}, "end": {"line": 2, "character": 0}})");
  CHECK(edits_of(ask_to_refactor(client, "rangeFormatting", "a.hlsl", 0, 0, params).at("result")) ==
        std::vector<std::string>{"1:1-1 ' '", "1:4-4 ' '"});
}

TEST_CASE("formatting says why clang-format cannot be used", "[lsp][formatting]") {
  needs_program("clang-format");
  const auto error_with = [](const Json& settings, const std::string& style) {
    LspClient client;
    client.initialize(editor_capabilities(), settings);
    client.folder().write(".clang-format", style);
    client.open("a.hlsl", "float a;\n");
    const Json response = ask_to_refactor(client, "formatting", "a.hlsl", 0, 0, {{"options", Json::object()}});
    CHECK(error_code(response) == request_failed_code);
    return response["error"].value("message", "");
  };
  CHECK(error_with({{"clangFormat", "no-such-formatter"}}, "") ==
        "formatting needs clang-format, and there is no no-such-formatter on PATH: install it, or add its "
        "folder to PATH. The setting 'clangFormat' can also give its path");
  CHECK_THAT(error_with(nullptr, "IndentWidth: wide"),
             Catch::Matchers::ContainsSubstring("check .clang-format"));
}

}  // namespace tests
