// An include or a module is shown as the shader from which the user came has it.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <map>

#include "tests/lsp/idle.hpp"
#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

class Browsing {
 public:
  explicit Browsing(std::map<std::string, std::string> files, const Json& capabilities = editor_capabilities())
      : files_(std::move(files)) {
    for (const auto& [name, text] : files_) client.folder().write(name, text);
    client.initialize(capabilities);
  }

  void open(const std::string& name) { client.open(name, files_.at(name)); }

  /// At the last `word` in the file.
  Json ask(const std::string& method, const std::string& name, std::string_view word) {
    const std::string before = files_.at(name).substr(0, files_.at(name).rfind(word));
    const Json position{{"line", std::ranges::count(before, '\n')},
                        {"character", before.size() - (before.rfind('\n') + 1)}};
    return client.request(method, {{"textDocument", {{"uri", client.uri(name)}}}, {"position", position}})
        .at("result");
  }

  void go_to_definition(const std::string& name, std::string_view word) {
    REQUIRE(!ask("textDocument/definition", name, word).empty());
  }

  void pick(const std::string& what, const std::string& name, const std::string& choice) {
    REQUIRE(client
                .request("workspace/executeCommand",
                         {{"command", "shadelens.select" + what}, {"arguments", {client.uri(name), choice}}})
                .contains("result"));
  }

  /// The label of the first hint on a line, or empty.
  std::string hint(const std::string& name, int line) {
    for (const std::string& each : client.hints(name)) {
      if (each.starts_with(fmt::format("{}:", line))) return each.substr(each.find(' ') + 1);
    }
    return {};
  }

  LspClient client;

 private:
  std::map<std::string, std::string> files_;
};

/// In std140, `last` is at 16 × N × SCALE.
std::map<std::string, std::string> includers(std::string settings = R"({"defines": ["SCALE=1"]})") {
  const auto shader = [](int count) {
    return fmt::format("#version 450\n#define N {}\n#include \"middle.glsl\"\nvoid main() {{ last; }}\n",
                       count);
  };
  return {{"shadelens.json", std::move(settings)},
          {"block.glsl", "layout(binding = 0) uniform B { vec4 a[N * SCALE];\nfloat last; };\n"},
          {"middle.glsl", "#include \"block.glsl\"\nfloat get() { return last; }\n"},
          {"one.comp", shader(1)},
          {"two.comp", shader(2)},
          {"three.comp", shader(3)}};
}

constexpr const char* particle_module = "struct Particle {\nfloat mass;\nfloat2 speed; };\n";

std::string importer_with(std::string_view buffer, std::string_view module = "particle") {
  return fmt::format(
      "import {};\n{} all;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {{ Particle p; }}\n",
      module, buffer);
}

}  // namespace

TEST_CASE("an include keeps the shader from which a definition led there") {
  Browsing editor{includers()};
  editor.open("two.comp");
  editor.open("three.comp");
  editor.go_to_definition("two.comp", "last");
  // As when the definition takes the place of a preview tab.
  editor.client.close("two.comp");
  editor.open("block.glsl");
  CHECK(editor.hint("block.glsl", 1) == "offset 32, size 4");

  editor.client.edit("three.comp", 3, 0, 0, " ");
  CHECK(editor.hint("block.glsl", 1) == "offset 32, size 4");
  editor.go_to_definition("three.comp", "ast");
  CHECK(editor.hint("block.glsl", 1) == "offset 48, size 4");
}

TEST_CASE("an include that is opened in another way has the open shader that was used last") {
  Browsing editor{includers()};
  editor.open("two.comp");
  editor.open("three.comp");
  editor.ask("textDocument/documentHighlight", "two.comp", "last");
  editor.open("block.glsl");
  CHECK(editor.hint("block.glsl", 1) == "offset 32, size 4");
}

TEST_CASE("an include that was opened first takes a shader that is opened later, and hints are refreshed") {
  Browsing editor{includers(),
                  editor_capabilities({{"workspace", {{"inlayHint", {{"refreshSupport", true}}}}}})};
  editor.open("block.glsl");
  CHECK(editor.hint("block.glsl", 1) == "offset 16, size 4");
  editor.open("three.comp");
  editor.client.take_method("workspace/inlayHint/refresh");
  CHECK(editor.hint("block.glsl", 1) == "offset 48, size 4");
}

TEST_CASE("an include keeps its shader's variant through other includes, and follows a change of it") {
  Browsing editor{includers(R"({"matrix": {"SCALE": [1, 10, 100]}})")};
  editor.open("two.comp");
  editor.pick("Variant", "two.comp", "SCALE=10");
  editor.go_to_definition("two.comp", "middle");
  editor.open("middle.glsl");
  editor.go_to_definition("middle.glsl", "last");
  editor.open("block.glsl");
  CHECK(editor.hint("block.glsl", 1) == "offset 320, size 4");

  editor.pick("Variant", "two.comp", "SCALE=100");
  editor.client.close("two.comp");
  CHECK(editor.hint("block.glsl", 1) == "offset 3200, size 4");
  editor.pick("Variant", "block.glsl", "SCALE=1");
  CHECK(editor.hint("block.glsl", 1) == "offset 32, size 4");
}

TEST_CASE("an include keeps the target that was picked for its shader") {
  Browsing editor{{{"shadelens.json", R"({"targets": ["vulkan", "d3d12"]})"},
                   {"item.hlsli", "struct Item { float a;\nfloat4 b; };\n"},
                   {"a.hlsl",
                    "#include \"item.hlsli\"\nRWStructuredBuffer<Item> all;\n"
                    "[numthreads(1, 1, 1)] void main() { all[0].b = 1; }\n"}}};
  editor.open("a.hlsl");
  editor.pick("Target", "a.hlsl", "d3d12");
  editor.open("item.hlsli");
  CHECK(editor.hint("item.hlsli", 1) == "offset 4, size 16");
}

TEST_CASE("the setting 'context' wins over an open shader, and a definition or a pick wins over that") {
  Browsing editor{includers(R"({"defines": ["SCALE=1"], "context": "three.comp"})")};
  editor.open("two.comp");
  editor.open("block.glsl");
  CHECK(editor.hint("block.glsl", 1) == "offset 48, size 4");
  editor.pick("Context", "block.glsl", editor.client.folder().path("one.comp"));
  CHECK(editor.hint("block.glsl", 1) == "offset 16, size 4");
  editor.go_to_definition("two.comp", "last");
  CHECK(editor.hint("block.glsl", 1) == "offset 32, size 4");
}

TEST_CASE("a whole shader that another includes is a part of that only after a definition led there") {
  Browsing editor{{{"base.hlsl",
                    "#ifndef N\n#define N 1\n#endif\ncbuffer B { float4 a[N];\nfloat last; };\n"
                    "float4 main() : SV_Target { return last; }\n"},
                   {"large.hlsl", "#define N 4\n#include \"base.hlsl\"\n"}}};
  editor.open("large.hlsl");
  editor.open("base.hlsl");
  CHECK_THAT(editor.hint("base.hlsl", 4), ContainsSubstring("offset 16"));
  editor.go_to_definition("large.hlsl", "base");
  CHECK_THAT(editor.hint("base.hlsl", 4), ContainsSubstring("offset 64"));

  const Json origin{{"line", 0}, {"character", 0}};
  const Json back =
      editor.client
          .request("textDocument/codeAction", {{"textDocument", {{"uri", editor.client.uri("base.hlsl")}}},
                                               {"range", {{"start", origin}, {"end", origin}}},
                                               {"context", {{"diagnostics", Json::array()}}}})
          .at("result")
          .at(0);
  REQUIRE(back["title"] == "Read as a shader of its own");
  editor.client.request("workspace/executeCommand", back["command"]);
  CHECK_THAT(editor.hint("base.hlsl", 4), ContainsSubstring("offset 16"));
}

TEST_CASE("a picked variant outlasts closing the file") {
  Browsing editor{includers(R"({"matrix": {"SCALE": [1, 10]}})")};
  editor.open("block.glsl");
  editor.pick("Variant", "block.glsl", "SCALE=10");
  editor.client.close("block.glsl");
  editor.open("block.glsl");
  CHECK(editor.hint("block.glsl", 1) == "offset 160, size 4");
}

TEST_CASE("a module's struct has the rule of the buffer that an importer puts it in") {
  Browsing editor{{{"particle.slang", particle_module},
                   {"a_local.slang", importer_with("RWStructuredBuffer<float>")},
                   {"move.slang", importer_with("RWStructuredBuffer<Particle>")}}};
  editor.open("particle.slang");
  CHECK(editor.client.hints("particle.slang") == std::vector<std::string>{"1:11 offset 0, size 4, padding 4",
                                                                          "2:13 offset 8, size 8",
                                                                          "2:16 size 16, std430"});
  const Json column = editor.ask("shadelens/layout", "particle.slang", "speed")["layout"]["columns"][0];
  CHECK(column["rules"][0] == "std430");
  CHECK(column["users"] == Json::array({"all on vulkan"}));
  CHECK_THAT(editor.ask("textDocument/hover", "particle.slang", "speed")["contents"]["value"],
             ContainsSubstring("offset 8") && ContainsSubstring("part of move.slang"));

  editor.client.edit("particle.slang", 2, 5, 1, "4");
  CHECK(editor.hint("particle.slang", 2) == "offset 16, size 16");
}

TEST_CASE("a module's struct is found in a buffer of another module's struct") {
  Browsing editor{{{"particle.slang", particle_module},
                   {"pair.slang", "__exported import particle;\nstruct Pair { Particle both[2]; };\n"},
                   {"move.slang", "import pair;\nRWStructuredBuffer<Pair> all;\n"}}};
  editor.open("particle.slang");
  CHECK(editor.hint("particle.slang", 2) == "offset 8, size 8");
}

TEST_CASE("a module's struct is found in an entry point's parameter") {
  Browsing editor{{{"particle.slang", particle_module},
                   {"move.slang",
                    "import particle;\n[shader(\"compute\")] [numthreads(1, 1, 1)]\n"
                    "void main(uniform RWStructuredBuffer<Particle> all) { all[0].mass = 1; }\n"}}};
  editor.open("particle.slang");
  CHECK(editor.hint("particle.slang", 2) == "offset 8, size 8");
}

TEST_CASE("a module keeps the importer and the target from which the user came, with its slots") {
  Browsing editor{{{"particle.slang", fmt::format("{}Texture2D noise;\n", particle_module)},
                   {"move.slang", importer_with("RWStructuredBuffer<Particle>")},
                   {"one.slang", importer_with("ConstantBuffer<Particle>")}}};
  editor.open("one.slang");
  editor.open("move.slang");
  editor.go_to_definition("one.slang", "Particle");
  editor.open("particle.slang");
  CHECK(editor.client.hints("particle.slang").at(2) == "2:16 size 16, std140");
  CHECK(editor.hint("particle.slang", 3) == "set 0, binding 1 (auto)");

  editor.pick("Target", "move.slang", "d3d12");
  editor.go_to_definition("move.slang", "Particle");
  CHECK(editor.hint("particle.slang", 2) == "offset 4, size 8");
}

TEST_CASE("a module follows its importer's edits, and gets none of its errors") {
  Browsing editor{
      {{"particle.slang", particle_module}, {"move.slang", importer_with("RWStructuredBuffer<Particle>")}}};
  LspClient& client = editor.client;
  editor.open("particle.slang");
  CHECK(client.hints("particle.slang").back() == "2:16 size 16, std430");
  wait_until_idle(client);

  client.folder().write("move.slang", importer_with("ConstantBuffer<Particle>") + "void f() { typo; }\n");
  client.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  CHECK(client.hints("particle.slang").back() == "2:16 size 16, std140");
  wait_until_idle(client);
  const std::vector<Json> published = client.take_all("textDocument/publishDiagnostics");
  REQUIRE(!published.empty());
  for (const Json& message : published) CHECK(message["params"]["diagnostics"].empty());

  editor.open("move.slang");
  CHECK(client.hints("particle.slang").back() == "2:16 size 16, std430");
  client.edit("move.slang", 1, 19, 8, "float");
  CHECK(client.hints("particle.slang").empty());
}

}  // namespace tests
