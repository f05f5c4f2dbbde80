#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "protocol/framing.hpp"
#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* block_of_n = "layout(binding = 0) uniform B { vec4 a[N];\nfloat z; };\n";

std::string shader(std::string_view text) { return fmt::format("#version 450\n{}void main() {{}}", text); }

std::string hover_text(LspClient& client, const std::string& name, int line, int character) {
  return client.hover(name, line, character).at("contents").at("value");
}

void run_action(LspClient& client, const std::string& name, const std::string& title) {
  const Json origin{{"line", 0}, {"character", 0}};
  const Json actions = client
                           .request("textDocument/codeAction", {{"textDocument", {{"uri", client.uri(name)}}},
                                                                {"range", {{"start", origin}, {"end", origin}}},
                                                                {"context", {{"diagnostics", Json::array()}}}})
                           .at("result");
  REQUIRE(actions.size() == 1);
  REQUIRE(actions[0]["title"] == title);
  REQUIRE(client.request("workspace/executeCommand", actions[0]["command"]).contains("result"));
}

}  // namespace

TEST_CASE("shadelens.json is noticed when it appears and changes, and its mistakes are shown in it") {
  LspClient client;
  client.initialize();
  client.open("a.comp", shader(block_of_n));
  CHECK_THAT(client.diagnostics("a.comp").at(0)["message"], ContainsSubstring("'N'"));
  client.folder().replace("shadelens.json", R"({"defines": ["N=2"]})");
  CHECK(client.diagnostics("a.comp").empty());
  CHECK_THAT(hover_text(client, "a.comp", 2, 6), ContainsSubstring("offset 32"));
  CHECK_THAT(hover_text(client, "a.comp", 0, 3), ContainsSubstring("defines: N=2 (from shadelens.json:1)"));

  client.folder().replace("shadelens.json", "{\"defines\": [\"N=3\"],\n\"target\": []}");
  CHECK(client.diagnostics("shadelens.json").at(0)["range"]["start"]["line"] == 1);
  CHECK_THAT(hover_text(client, "a.comp", 2, 6), ContainsSubstring("offset 48"));
}

TEST_CASE("the editor shows one variant and can switch") {
  LspClient client;
  client.folder().write("shadelens.json", R"({"matrix": {"N": [1, 4]}})");
  client.initialize();
  client.open("a.comp", shader(block_of_n));
  CHECK_THAT(hover_text(client, "a.comp", 2, 6),
             ContainsSubstring("offset 16") && ContainsSubstring("variant N=1"));
  run_action(client, "a.comp", "Show variant N=4");
  CHECK_THAT(hover_text(client, "a.comp", 2, 6), ContainsSubstring("offset 64"));
  CHECK(client
            .request("workspace/executeCommand",
                     {{"command", "shadelens.selectVariant"}, {"arguments", {client.uri("a.comp"), "N=9"}}})
            .contains("error"));
}

TEST_CASE("an open header says whose context it has, follows it, and can take another") {
  LspClient client;
  client.folder().write(".git/HEAD", "");
  client.folder().write("lib/b.glsl", block_of_n);
  client.folder().write("one.comp", shader("#define N 1\n#include \"b.glsl\"\n"));
  client.folder().write("two.comp", shader("#define N 2\n#include \"b.glsl\"\n"));
  client.initialize();
  client.open("lib/b.glsl", block_of_n);
  CHECK(client.diagnostics("lib/b.glsl").empty());
  CHECK_THAT(hover_text(client, "lib/b.glsl", 1, 6),
             ContainsSubstring("offset 16") && ContainsSubstring("part of one.comp"));
  client.open("one.comp", shader("#define N 3\n#include \"b.glsl\"\n"));
  CHECK_THAT(hover_text(client, "lib/b.glsl", 1, 6), ContainsSubstring("offset 48"));
  run_action(client, "lib/b.glsl", "Read as part of two.comp");
  CHECK_THAT(hover_text(client, "lib/b.glsl", 1, 6), ContainsSubstring("offset 32"));
}

TEST_CASE("a header that appears elsewhere in the project is noticed") {
  LspClient client;
  client.folder().write(".git/HEAD", "");
  client.initialize();
  client.open("src/a.comp", shader("#include \"b.h\"\n"));
  CHECK(client.diagnostics("src/a.comp").at(0)["code"] == "missing-include");
  client.folder().write("lib/b.h", "");
  while (!client.diagnostics("src/a.comp").empty()) {
  }
}

TEST_CASE("the Slang extension's settings are asked for and used") {
  LspClient client;
  client.initialize({{"workspace", {{"configuration", true}}}});
  const Json request = client.take_method("workspace/configuration");
  REQUIRE(request["params"]["items"][1]["section"] == "slang");
  client.send_bytes(protocol::frame(
      Json{{"id", request["id"]}, {"result", {nullptr, {{"predefinedMacros", {"N=2"}}}}}}.dump()));
  client.open("a.slang", "cbuffer B { float4 a[N];\nfloat z; }");
  CHECK_THAT(hover_text(client, "a.slang", 1, 6), ContainsSubstring("offset 32"));
}

}  // namespace tests
