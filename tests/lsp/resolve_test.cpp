#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* wasteful_struct = "struct Lamp { float a; vec4 b; float c; };\n";

std::string lamp_user(std::string_view body) {
  return fmt::format(
      "#version 450\n#include \"lamp.glsl\"\n#include \"filler.glsl\"\n"
      "layout(std140, binding = 0) uniform B {{ Lamp lamp; }};\nvoid main() {{ {} }}\n",
      body);
}

/// An open header whose struct can be reordered, and 40 shaders that each have `statements` more to read.
struct Reordering {
  Reordering(bool resolves, int statements) {
    Json capability{{"disabledSupport", true}};
    if (resolves) capability.update({{"dataSupport", true}, {"resolveSupport", {{"properties", {"edit"}}}}});
    std::string filler;
    for (int at = 0; at < statements; ++at) filler += "x = x + 1;";
    client.folder().write("filler.glsl", fmt::format("void filler(int x) {{ {} }}\n", filler));
    client.folder().write("lamp.glsl", wasteful_struct);
    for (int index = 0; index < 40; ++index)
      client.folder().write(fmt::format("{}.comp", index), lamp_user(""));
    capabilities = client.initialize(editor_capabilities({{"textDocument", {{"codeAction", capability}}}}))
                       .at("capabilities");
    client.open("lamp.glsl", wasteful_struct);
  }

  Json listed() {
    const Json cursor{{"line", 0}, {"character", 8}};
    const std::vector<Json> actions =
        client
            .request("textDocument/codeAction",
                     {{"textDocument", {{"uri", client.uri("lamp.glsl")}}},
                      {"range", {{"start", cursor}, {"end", cursor}}},
                      {"context", {{"diagnostics", Json::array()}, {"only", {"refactor"}}}}})
            .at("result");
    const auto found = std::ranges::find_if(
        actions, [](const Json& each) { return each.at("title").get<std::string>().starts_with("Reorder"); });
    REQUIRE(found != actions.end());
    return *found;
  }

  Json resolved(const Json& action) { return client.request("codeAction/resolve", action).at("result"); }

  /// Of an action that is resolved to no edit.
  std::string refusal(const Json& action) {
    const Json refused = resolved(action);
    CHECK(!refused.contains("edit"));
    std::string reason = refused.at("disabled").at("reason");
    CHECK_THAT(client.take_method("window/showMessage")["params"]["message"], ContainsSubstring(reason));
    return reason;
  }

  LspClient client;
  Json capabilities;
};

constexpr int expensive = 1500;

}  // namespace

TEST_CASE("an expensive action gets on resolve the edits that another client gets at once") {
  Reordering lazy{true, expensive};
  CHECK(lazy.capabilities["codeActionProvider"]["resolveProvider"] == true);
  const Json listed = lazy.listed();
  CHECK(!listed.contains("edit"));
  Reordering eager{false, expensive};
  CHECK(lazy.resolved(listed).at("edit").at("changes").at(lazy.client.uri("lamp.glsl")) ==
        eager.listed().at("edit").at("changes").at(eager.client.uri("lamp.glsl")));
}

TEST_CASE("a cheap action is complete when it is listed") {
  Reordering project{true, 0};
  const Json listed = project.listed();
  CHECK(listed.contains("edit"));
  CHECK(project.resolved(listed) == listed);
  project.client.folder().write("9.comp", lamp_user("Lamp(1, vec4(0), 2);"));
  CHECK_THAT(project.listed().at("disabled").at("reason"), ContainsSubstring("9.comp:5"));
}

TEST_CASE("an action that is refused on resolve has no edit, and tells why") {
  Reordering project{true, expensive};
  const Json listed = project.listed();
  project.client.folder().write("9.comp", lamp_user("Lamp(1, vec4(0), 2);"));
  CHECK_THAT(project.refusal(listed), ContainsSubstring("9.comp:5"));
  project.client.edit("lamp.glsl", 0, 0, 0, " ");
  CHECK_THAT(project.refusal(listed), ContainsSubstring("has changed"));
}

TEST_CASE("an action whose data is no object is resolved to itself") {
  LspClient client;
  client.initialize();
  for (const Json& data : {Json(), Json(1), Json("text")}) {
    const Json action{{"title", "Any"}, {"data", data}};
    CHECK(client.request("codeAction/resolve", action).at("result") == action);
  }
}

}  // namespace tests
