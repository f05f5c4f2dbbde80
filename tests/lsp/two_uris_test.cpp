// One file that is open under two URIs.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <filesystem>

#include "tests/support/lsp_client.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

constexpr const char* with_typo = "#version 450\nvoid main() { typo; }";

Json next_diagnostics(LspClient& client, const std::string& uri) {
  return client.take([&uri](const Json& message) {
    return message.value("method", "") == "textDocument/publishDiagnostics" && message["params"]["uri"] == uri;
  })["params"]["diagnostics"];
}

/// How many the client shows under each URI once `asking` is checked.
std::map<std::string, std::size_t> shown(LspClient& client, const std::string& asking) {
  REQUIRE(client.request("textDocument/codeLens", {{"textDocument", {{"uri", asking}}}}).contains("result"));
  std::map<std::string, std::size_t> counts;
  for (const Json& message : client.take_all("textDocument/publishDiagnostics"))
    counts[message["params"]["uri"]] = message["params"]["diagnostics"].size();
  return counts;
}

void open_uri(LspClient& client, const std::string& uri, const std::string& text) {
  client.notify("textDocument/didOpen",
                {{"textDocument", {{"uri", uri}, {"languageId", "glsl"}, {"version", 1}, {"text", text}}}});
}

void remove_typo(LspClient& client, const std::string& uri) {
  const Json range{{"start", {{"line", 1}, {"character", 14}}}, {"end", {{"line", 1}, {"character", 19}}}};
  client.notify("textDocument/didChange",
                {{"textDocument", {{"uri", uri}, {"version", 2}}},
                 {"contentChanges", Json::array({{{"range", range}, {"text", ""}}})}});
}

}  // namespace

TEST_CASE("a file under two URIs has its diagnostics under both, and stays open until both are closed") {
  using Counts = std::map<std::string, std::size_t>;
  LspClient client;
  client.initialize();
  client.folder().write("a.comp", with_typo);
  make_symlink("a.comp", client.folder().path("link.comp"));
  std::string one = client.uri("a.comp");
  std::string other = one.substr(0, one.rfind('/') + 1) + GENERATE("link.comp", "%61.comp");
  open_uri(client, one, with_typo);
  open_uri(client, other, with_typo);
  CHECK(shown(client, one) == Counts{{one, 1}, {other, 1}});

  if (GENERATE(false, true)) std::swap(one, other);
  remove_typo(client, one);
  CHECK(shown(client, one) == Counts{{one, 0}, {other, 0}});

  // What is left open has its own text, which still has the typo, and edits apply to that.
  client.notify("textDocument/didClose", {{"textDocument", {{"uri", one}}}});
  CHECK(shown(client, other) == Counts{{one, 0}, {other, 1}});
  remove_typo(client, other);
  CHECK(shown(client, other) == Counts{{other, 0}});

  client.notify("textDocument/didClose", {{"textDocument", {{"uri", other}}}});
  CHECK(client.request("textDocument/codeLens", {{"textDocument", {{"uri", other}}}}).contains("error"));
}

TEST_CASE("a file that is not open is named under the folder that the editor has open") {
  LspClient client;
  client.folder().write("real/b.glsl", "void f() { typo; }");
  make_symlink("real", client.folder().path("link"));
  client.request("initialize", {{"rootUri", client.uri("link/")}, {"capabilities", editor_capabilities()}});
  client.notify("initialized", Json::object());
  client.open("link/a.comp", "#version 450\n#include \"b.glsl\"\nvoid main() {}");
  CHECK(shown(client, client.uri("link/a.comp"))[client.uri("link/b.glsl")] == 1);
}

TEST_CASE("a request is answered from the text of the URI that asks") {
  LspClient client;
  client.initialize();
  client.folder().write("a.comp", "");
  make_symlink("a.comp", client.folder().path("link.comp"));
  const std::string block = "layout(binding = 0) uniform B { float a; };\nvoid main() {}";
  client.open("a.comp", "#version 450\n" + block);
  const std::vector<std::string> hints = client.hints("a.comp");
  client.open("link.comp", "#version 450\n\n\n" + block);
  CHECK(client.hints("link.comp") != hints);
  CHECK(client.hints("a.comp") == hints);
}

TEST_CASE("a header's error moves to the URI that the header is opened under") {
  LspClient client;
  client.initialize();
  client.folder().write("b.glsl", "void f() { typo; }");
  make_symlink("b.glsl", client.folder().path("link.glsl"));
  client.open("a.comp", "#version 450\n#include \"b.glsl\"\nvoid main() {}");
  REQUIRE(next_diagnostics(client, client.uri("b.glsl")).size() == 1);
  client.open("link.glsl", "void f() {}");
  CHECK(next_diagnostics(client, client.uri("b.glsl")).empty());
}

}  // namespace tests
