#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"

namespace tests {
namespace {

Json place_of(int line, int character) { return {{"line", line}, {"character", character}}; }

Json read_with(LspClient& client, const std::string& method, const std::string& name,
               Json params = Json::object()) {
  params["textDocument"] = {{"uri", client.uri(name)}};
  return client.request("textDocument/" + method, params).at("result");
}

std::string hover_value(LspClient& client, const std::string& name, int line, int character) {
  return client.hover(name, line, character).at("contents").at("value");
}

}  // namespace

TEST_CASE("a hover has the declaration and the comment, beside the layout") {
  LspClient client;
  client.initialize();
  client.open("a.comp", R"(#version 450
layout(binding = 0) uniform U {
  float a;
  vec3 tint;  // In *linear* space.
} u;
// # Not a heading <b>
// 1. [x](http:y)
float f() { return fract(u.tint.x); })");
  const std::string member = hover_value(client, "a.comp", 7, 27);
  CHECK(member.starts_with("```glsl\nvec3 tint\n```\n\nIn \\*linear\\* space.\n\noffset 16"));
  CHECK(hover_value(client, "a.comp", 7, 6) ==
        "```glsl\nfloat f()\n```\n\n\\# Not a heading \\<b\\>  \n1\\. \\[x\\](http:y)");
  CHECK(hover_value(client, "a.comp", 7, 19)
            .ends_with("\n\n[Reference](https://registry.khronos.org/OpenGL-Refpages/gl4/html/fract.xhtml)"));
}

TEST_CASE("a hover on an ordinary name does not wait for the compiler") {
  LspClient client{{"--timeout", "100"}};
  client.initialize();
  client.open("a.slang", "\nfloat f(float x) { return x; }");
  CHECK(client.diagnostics("a.slang").empty());
  const int worker = children_of(client.process_id()).at(0);
  stop(worker);
  client.edit("a.slang", 0, 0, 0, "Texture2D map;");
  const int of_resource =
      client.start_request("textDocument/hover",
                           {{"textDocument", {{"uri", client.uri("a.slang")}}}, {"position", place_of(0, 10)}});
  CHECK(hover_value(client, "a.slang", 1, 26) == "```slang\nfloat x\n```");
  resume(worker);
  CHECK_THAT(client.response_to(of_resource).dump(), Catch::Matchers::ContainsSubstring("set 0, binding 0"));
}

TEST_CASE("signature help has only what the client takes") {
  const std::string text = "// Adds.\nint g(string s = \"😀\", int b = 0);\nvoid f() { g(\"\", ";
  const Json at{{"position", place_of(2, 17)}};
  LspClient modern;
  CHECK(modern.initialize()["capabilities"]["signatureHelpProvider"]["triggerCharacters"] == Json{"(", ","});
  modern.open("a.hlsl", text);
  CHECK(read_with(modern, "signatureHelp", "a.hlsl", at) == Json::parse(R"json({
    "activeSignature": 0, "activeParameter": 1, "signatures": [{
      "label": "int g(string s = \"😀\", int b = 0)", "activeParameter": 1,
      "parameters": [{"label": [6, 21]}, {"label": [23, 32]}],
      "documentation": {"kind": "markdown", "value": "Adds."}}]})json"));

  LspClient bare;
  CHECK_FALSE(bare.initialize(Json::object())["capabilities"].contains("semanticTokensProvider"));
  bare.open("a.hlsl", text);
  CHECK(read_with(bare, "signatureHelp", "a.hlsl", at)["signatures"][0] == Json::parse(R"json({
      "label": "int g(string s = \"😀\", int b = 0)", "documentation": "Adds.",
      "parameters": [{"label": "string s = \"😀\""}, {"label": "int b = 0"}]})json"));
}

TEST_CASE("the signature that the user paged to stays while it fits") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", "void g(int a, int b); void g(int a, int b, int c); void g(int a);\nvoid f() { g(1, ");
  const auto active_after = [&client](int chosen) {
    Json params{{"position", place_of(1, 16)}};
    Json shown = read_with(client, "signatureHelp", "a.hlsl", params);
    shown["activeSignature"] = chosen;
    params["context"] = {{"triggerKind", 3}, {"isRetrigger", true}, {"activeSignatureHelp", shown}};
    return read_with(client, "signatureHelp", "a.hlsl", params)["activeSignature"];
  };
  CHECK(active_after(1) == 1);
  CHECK(active_after(2) == 0);
  CHECK(active_after(7) == 0);
}

TEST_CASE("semantic tokens are in the client's terms, and are refreshed when an include changes") {
  LspClient client;
  const Json tokens{{"tokenTypes", {"function", "variable"}}, {"tokenModifiers", {"readonly"}}};
  const Json answer =
      client.initialize(editor_capabilities({{"textDocument", {{"semanticTokens", tokens}}},
                                             {"workspace", {{"semanticTokens", {{"refreshSupport", true}}}}}}));
  CHECK(answer["capabilities"]["semanticTokensProvider"]["legend"] ==
        Json{{"tokenTypes", {"variable", "function"}}, {"tokenModifiers", {"readonly"}}});
  client.folder().write("b.hlsli", "static int n;");
  client.open("a.hlsl", "#include \"b.hlsli\"\r\n/*😀*/ int f(int p) {\r\n  return n + p + n; }");
  CHECK(read_with(client, "semanticTokens/full", "a.hlsl")["data"] ==
        Json{1, 11, 1, 1, 0, 1, 9, 1, 0, 0, 0, 8, 1, 0, 0});

  client.open("b.hlsli", "static const int n = 1;");
  client.take_method("workspace/semanticTokens/refresh");
  CHECK(read_with(client, "semanticTokens/range", "a.hlsl",
                  {{"range", {{"start", place_of(2, 12)}, {"end", place_of(9, 0)}}}})["data"] ==
        Json{2, 17, 1, 0, 1});
}

TEST_CASE("a type's definition and a selection's ranges are places in files") {
  LspClient client;
  client.initialize();
  client.folder().write("b.hlsli", "\nstruct Light {};");
  client.open("a.hlsl", "#include \"b.hlsli\"\nLight sun;");
  const Json places = read_with(client, "typeDefinition", "a.hlsl", {{"position", place_of(1, 7)}});
  CHECK(places.at(0)["uri"] == client.uri("b.hlsli"));
  CHECK(places.at(0)["range"]["start"] == place_of(1, 7));

  const Json ranges =
      read_with(client, "selectionRange", "a.hlsl", {{"positions", {place_of(1, 7), place_of(1, 1)}}});
  CHECK(ranges.at(0)["range"]["start"] == place_of(1, 6));
  CHECK(ranges.at(0)["parent"]["range"] == Json{{"start", place_of(1, 0)}, {"end", place_of(1, 10)}});
  CHECK(ranges.at(1)["range"]["end"] == place_of(1, 5));
  client.open("empty.hlsl", "");
  CHECK(read_with(client, "selectionRange", "empty.hlsl", {{"positions", Json::array({place_of(0, 0)})}})
            .size() == 1);
}

TEST_CASE("the names of parameters are hinted only when the settings ask") {
  const auto hints = [](const Json& settings) {
    LspClient client;
    client.initialize(editor_capabilities(), settings);
    client.open("a.hlsl", "int g(int count);\nstatic int x = g(2);");
    return client.hints("a.hlsl");
  };
  CHECK(hints(nullptr).empty());
  CHECK(hints({{"hints", {{"parameters", true}}}}) == std::vector<std::string>{"1:17 count:"});
  CHECK(hints({{"hints", {{"parameters", true}}}, {"navigation", false}}).empty());
}

TEST_CASE("what helps to read code answers at every truncation of a shader") {
  const std::string whole =
      "#define M(a, ...) g(a)\n/** d */ struct S<T> { __init(T t) {} property int p { get { return M(1); } } };"
      " enum E { x = -1 }; func g(int a[2] = {1, 2}) -> int { let s = S<int>(g({a[0], (1)})); s.p; }";
  LspClient client;
  client.initialize(editor_capabilities(), {{"hints", {{"parameters", true}}}});
  client.open("a.slang", "");
  int signatures = 0;
  Json end = place_of(0, 0);
  for (const char letter : whole) {
    const Json last = end;
    client.edit("a.slang", last["line"], last["character"], 0, std::string(1, letter));
    end = letter == '\n' ? place_of(1, 0) : place_of(last["line"], last["character"].get<int>() + 1);
    signatures += read_with(client, "signatureHelp", "a.slang", {{"position", end}}).is_null() ? 0 : 1;
    read_with(client, "typeDefinition", "a.slang", {{"position", last}});
    CHECK(read_with(client, "selectionRange", "a.slang", {{"positions", {last, end}}}).size() == 2);
    CHECK(read_with(client, "semanticTokens/full", "a.slang")["data"].size() % 5 == 0);
  }
  CHECK(signatures > 0);
}

}  // namespace tests
