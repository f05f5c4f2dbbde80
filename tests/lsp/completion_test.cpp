#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>

#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

Json completion_in(LspClient& client, const std::string& name, int line, int character,
                   const Json& context = {{"triggerKind", 1}}) {
  return client
      .request("textDocument/completion", {{"textDocument", {{"uri", client.uri(name)}}},
                                           {"position", {{"line", line}, {"character", character}}},
                                           {"context", context}})
      .at("result");
}

constexpr std::string_view shader_with_block =
    "#version 450\nlayout(std140, binding = 0) uniform U {\n  float time;\n  vec3 sun; // *Not* "
    "<b>markup</b>.\n} u;\n"
    "struct Light { int a; };\nvoid main() {\n\n}\n";

TEST_CASE("a member is completed straight after an edit, with its offset and its comment as plain text") {
  LspClient client;
  const Json provider = client.initialize()["capabilities"]["completionProvider"];
  CHECK(std::ranges::contains(provider["triggerCharacters"], Json(".")));
  client.open("a.frag", std::string{shader_with_block});
  client.edit("a.frag", 7, 0, 0, "/* é😀 */ u.s");
  CHECK(completion_in(client, "a.frag", 7, 13) == Json::parse(R"({"isIncomplete": false, "items": [
      {"label": "sun", "kind": 5, "sortText": "000", "detail": "vec3 sun, offset 16",
       "labelDetails": {"description": "offset 16"}, "documentation": "*Not* <b>markup</b>."}]})"));
}

TEST_CASE("a client that declares nothing gets no label details and only the oldest kinds of completion") {
  LspClient client;
  client.initialize(Json::object());
  client.open("a.frag", std::string{shader_with_block});
  client.edit("a.frag", 7, 0, 0, "u.s; Ligh");
  const Json member = completion_in(client, "a.frag", 7, 3)["items"].at(0);
  CHECK(member["detail"] == "vec3 sun, offset 16");
  CHECK_FALSE(member.contains("labelDetails"));
  constexpr int class_kind = 7;
  CHECK(completion_in(client, "a.frag", 7, 9)["items"].at(0)["kind"] == class_kind);
}

TEST_CASE("a long list of completions is cut and marked as incomplete") {
  std::string text;
  for (int at = 0; at < 150; ++at) text += fmt::format("static int value{};\n", at);
  LspClient client;
  client.initialize();
  client.open("a.hlsl", text + "void main() { value14 }");
  const Json all = completion_in(client, "a.hlsl", 150, 19);
  CHECK(all["isIncomplete"] == true);
  CHECK(all["items"].size() == 100);
  const Json some = completion_in(client, "a.hlsl", 150, 21);
  CHECK(some["isIncomplete"] == false);
  CHECK(some["items"].size() == 11);
}

TEST_CASE("punctuation opens a list of completions only where few things can follow it") {
  LspClient client;
  client.initialize();
  client.open("a.hlsl", "Texture2D a : register(\nvoid main() { max(1 / 2, 3 < 4 ? 5 : 6); }");
  const auto after = [&client](int line, int character, const char* typed) {
    return completion_in(client, "a.hlsl", line, character,
                         {{"triggerKind", 2}, {"triggerCharacter", typed}})["items"];
  };
  CHECK(after(0, 23, "(").at(0)["label"] == "t0");
  CHECK(after(1, 18, "(").empty());
  CHECK(after(1, 21, "/").empty());
  CHECK(after(1, 28, "<").empty());
  CHECK(after(1, 36, ":").empty());
}

TEST_CASE("a path is completed with an edit of its last name") {
  LspClient client;
  client.initialize();
  client.folder().write("lib/my-noise.hlsli", "");
  client.open("a.hlsl", "#include \"lib/my-n\"\nvoid main() {}");
  CHECK(completion_in(client, "a.hlsl", 0, 18)["items"].at(0)["textEdit"] ==
        Json::parse(R"({"newText": "my-noise.hlsli",
      "range": {"start": {"line": 0, "character": 14}, "end": {"line": 0, "character": 18}}})"));
}

TEST_CASE("a header is completed with the names of the shader that includes it") {
  LspClient client;
  client.initialize();
  client.folder().write(
      "a.frag", "#version 450\nstruct Light { float power; };\n#include \"part.glsl\"\nvoid main() {}\n");
  client.folder().write("part.glsl", "float f(Light light) { return 0; }\n");
  client.open("part.glsl", "float f(Light light) { return light. }\n");
  CHECK(completion_in(client, "part.glsl", 0, 36)["items"].at(0)["label"] == "power");
}

TEST_CASE("with navigation off there is no completion") {
  LspClient client;
  CHECK_FALSE(client.initialize(editor_capabilities(), {{"navigation", false}})["capabilities"].contains(
      "completionProvider"));
  client.open("a.hlsl", "void main() { nor }");
  CHECK(completion_in(client, "a.hlsl", 0, 17).is_null());
}

}  // namespace
}  // namespace tests
