#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "protocol/framing.hpp"
#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;

constexpr const char* block =
    "#version 450\nlayout(binding = 0) uniform B {\n  float a;\n  /*😀*/ vec3 b;\n};\nvoid main() {}\n";

Json with_refresh() { return {{"workspace", {{"inlayHint", {{"refreshSupport", true}}}}}}; }

}  // namespace

TEST_CASE("the life cycle follows the protocol") {
  LspClient client;
  CHECK(error_code(client.request("textDocument/hover", {})) == -32002);
  CHECK(client.initialize()["capabilities"]["textDocumentSync"]["change"] == 2);
  CHECK(error_code(client.request("no/such", {})) == -32601);
  CHECK(client.request("shutdown", {}).at("result").is_null());
  CHECK(error_code(client.request("textDocument/hover", {})) == -32600);
  client.notify("exit", {});
  CHECK(client.ending() == "exit status 0");

  LspClient abrupt;
  abrupt.notify("exit", {});
  CHECK(abrupt.ending() == "exit status 1");
}

TEST_CASE("malformed messages get errors, and the server carries on") {
  LspClient client;
  client.initialize();
  const std::vector<std::pair<std::string, int>> cases{
      {protocol::frame("{\"id\": 1,"), -32700},
      {protocol::frame(std::string(100000, '[') + std::string(100000, ']')), -32700},
      {protocol::frame("[1]"), -32600},
      {protocol::frame(R"({"id": {}, "method": "shutdown"})"), -32600},
      {"Content-Length: 99999999999\r\n\r\n", -32700},
  };
  for (const auto& [bytes, code] : cases) {
    client.send_bytes(bytes);
    CHECK(error_code(client.response_to(nullptr)) == code);
  }
  CHECK(error_code(client.request("textDocument/hover", {{"textDocument", 3}})) == -32602);
  CHECK(error_code(client.request("textDocument/hover", {{"textDocument", {{"uri", "file:///closed"}}}})) ==
        -32602);
  client.edit("closed.comp", 0, 0, 0, "x");
  CHECK_THAT(client.take_method("window/logMessage")["params"]["message"], ContainsSubstring("is not open"));

  client.open("untitled:One", block);
  CHECK(client.hints("untitled:One").size() == 4);
}

TEST_CASE("edits move hints and diagnostics, in either encoding") {
  for (const int emoji : {2, 4}) {
    LspClient client;
    client.initialize({{"general", {{"positionEncodings", {emoji == 4 ? "utf-8" : "utf-16"}}}}});
    client.open("a.comp", block);
    CHECK(client.diagnostics("a.comp").empty());
    CHECK(client.hints("a.comp") == Strings{"2:10 offset 0, size 4, padding 12",
                                            fmt::format("3:{} offset 16, size 12", 14 + emoji),
                                            "4:2 size 28, std140", "4:2 set 0, binding 0"});

    client.edit("a.comp", 3, 7 + emoji, 4, "vec2");
    CHECK(client.hints("a.comp").at(1) == fmt::format("3:{} offset 8, size 8", 14 + emoji));
    CHECK(client.hover("a.comp", 3, 12 + emoji)["range"]["start"]["character"] == 12 + emoji);
    CHECK(client.diagnostics("a.comp").empty());

    client.edit("a.comp", 5, 13, 0, "typo;");
    const Json diagnostic = client.diagnostics("a.comp").at(0);
    CHECK(diagnostic["code"] == "compile-error");
    CHECK(diagnostic["range"] ==
          Json::parse(R"({"start": {"line": 5, "character": 13}, "end": {"line": 5, "character": 17}})"));
    client.close("a.comp");
    CHECK(client.diagnostics("a.comp").empty());
  }
}

TEST_CASE("an include is read from the editor before the disk, and from the disk when that changes") {
  LspClient client;
  client.initialize(with_refresh());
  client.folder().write("n.h", "#define N 1\n");
  client.open("a.comp",
              "#version 450\n#include \"n.h\"\nlayout(binding = 0) buffer B { float a[N]; };\nvoid main() {}");
  const auto size = [&client] { return client.hints("a.comp").at(1); };
  CHECK(size() == "2:45 size 4, std430");
  CHECK(client.diagnostics("a.comp").empty());

  client.folder().replace("n.h", "#define N 20\n");
  client.take_method("workspace/inlayHint/refresh");
  CHECK(size() == "2:45 size 80, std430");
  CHECK(client.diagnostics("a.comp").empty());

  client.open("n.h", "#define N 3\nfloat f() { return typo; }\n");
  client.take_method("workspace/inlayHint/refresh");
  CHECK(size() == "2:45 size 12, std430");
  CHECK_THAT(client.diagnostics("a.comp").at(0)["message"], ContainsSubstring("in n.h:2: 'typo'"));
}

TEST_CASE("a Slang file answers once Slang has, and keeps answering while a body is edited") {
  LspClient client;
  client.initialize();
  client.open("a.slang", "Texture2D a;\nTexture2D b;\nfloat f() { return 1; }\n");
  CHECK(client.hints("a.slang") == Strings{"0:12 set 0, binding 0 (auto)", "1:12 set 0, binding 1 (auto)"});
  CHECK(client.diagnostics("a.slang").empty());
  client.edit("a.slang", 2, 19, 2, "lerp(");
  client.edit("a.slang", 0, 0, 0, "\n");
  CHECK(client.hints("a.slang") == Strings{"1:12 set 0, binding 0 (auto)", "2:12 set 0, binding 1 (auto)"});
  CHECK(client.diagnostics("a.slang").at(0)["code"] == "compile-error");
}

TEST_CASE("settings choose targets and defines, and switch each kind of hint off") {
  LspClient client;
  client.initialize(Json::object(), {{"hints", {{"padding", false}, {"bindings", false}}}});
  client.open("a.comp", block);
  CHECK(client.hints("a.comp") ==
        Strings{"2:10 offset 0, size 4", "3:16 offset 16, size 12", "4:2 size 28, std140"});

  const Json settings{
      {"hints", {{"offsets", false}, {"sizes", false}}}, {"defines", {"vec3=vec2"}}, {"targets", {"dx9"}}};
  client.notify("workspace/didChangeConfiguration", {{"settings", {{"shadelens", settings}}}});
  CHECK_THAT(client.take_method("window/showMessage")["params"]["message"],
             ContainsSubstring("'dx9' is not a target"));
  CHECK(client.hints("a.comp") == Strings{"2:10 padding 4", "4:2 set 0, binding 0"});
}

TEST_CASE("shader text in a hover stays text") {
  LspClient client;
  client.initialize();
  client.open("a.comp",
              "#version 450\nlayout(binding = 0) buffer B { float a[\"[x](http:y) ``` <b>\"]; float b; };");
  CHECK_THAT(client.hover("a.comp", 1, 69)["contents"]["value"],
             ContainsSubstring(R"(\[x\](http:y) \`\`\` \<b\>)"));
}

}  // namespace tests
