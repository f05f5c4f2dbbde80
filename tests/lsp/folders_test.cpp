#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/support/lsp_client.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* user_of_count =
    "#version 450\n#include \"count.h\"\nlayout(binding = 0) buffer B { float a[N]; };\nvoid main() {}\n";

/// Three folders, whose `inc/count.h` give N as 1, 2 and 3. The third is inside the first.
struct Folders {
  Folders(const std::vector<std::string>& open, const Json& settings) {
    for (const auto& [folder, count] : {std::pair{"one", 1}, {"two", 2}, {"one/three", 3}}) {
      client.folder().write(fmt::format("{}/inc/count.h", folder), fmt::format("#define N {}\n", count));
      client.folder().write(fmt::format("{}/src/a.comp", folder), user_of_count);
    }
    offered = client.request("initialize", {{"processId", nullptr},
                                            {"rootUri", client.uri(open.front())},
                                            {"workspaceFolders", listed(open)},
                                            {"capabilities", editor_capabilities()},
                                            {"initializationOptions", settings}})["result"]["capabilities"];
    client.notify("initialized", Json::object());
  }

  [[nodiscard]] Json listed(const std::vector<std::string>& names) const {
    Json all = Json::array();
    for (const std::string& name : names) all.push_back({{"uri", client.uri(name)}, {"name", name}});
    return all;
  }

  void change(const std::vector<std::string>& added, const std::vector<std::string>& removed) {
    client.notify("workspace/didChangeWorkspaceFolders",
                  {{"event", {{"added", listed(added)}, {"removed", listed(removed)}}}});
  }

  LspClient client;
  Json offered;
};

Json with_include_path() { return {{"includePaths", {"inc"}}, {"searchProject", false}}; }

}  // namespace

TEST_CASE("a relative setting starts from the innermost workspace folder of each file") {
  Folders workspace{{"one", "two", "one/three"}, with_include_path()};
  for (const auto& [folder, size] : {std::pair{"one", 4}, {"two", 8}, {"one/three", 12}}) {
    const std::string name = fmt::format("{}/src/a.comp", folder);
    workspace.client.open(name, user_of_count);
    CHECK(workspace.client.hints(name).at(1) == fmt::format("2:45 size {}, std430", size));
  }
  CHECK(workspace.client.take_all("window/showMessage").empty());
}

TEST_CASE("a search of the project resolves relative settings as an open file does") {
  Folders workspace{{"one", "two"}, with_include_path()};
  LspClient& client = workspace.client;
  client.open("two/inc/count.h", "#define N 2\n");
  client.folder().write("two/src/b.comp", user_of_count);
  const Json found =
      client
          .request("textDocument/references", {{"textDocument", {{"uri", client.uri("two/inc/count.h")}}},
                                               {"position", {{"line", 0}, {"character", 8}}},
                                               {"context", {{"includeDeclaration", false}}}})
          .at("result");
  REQUIRE(found.size() == 2);
  CHECK(found[1]["uri"] == client.uri("two/src/b.comp"));
}

TEST_CASE("workspace folders that come and go change settings and symbols") {
  Folders workspace{{"one"}, with_include_path()};
  LspClient& client = workspace.client;
  REQUIRE(workspace.offered["workspace"]["workspaceFolders"]["changeNotifications"] == true);
  client.folder().write("two/only.comp", "#version 450\nvoid only_in_two() {}\nvoid main() {}\n");
  const auto finds_symbol = [&client] {
    return !client.request("workspace/symbol", {{"query", "only_in_two"}}).at("result").empty();
  };
  const auto size = [&client] { return client.hints("two/src/a.comp").at(1); };
  client.open("two/src/a.comp", user_of_count);
  CHECK(size() == "2:45 size 4, std430");
  CHECK(!finds_symbol());

  workspace.change({"two"}, {});
  CHECK(size() == "2:45 size 8, std430");
  CHECK(finds_symbol());

  workspace.change({"one/three"}, {"one", "two"});
  CHECK(size() == "2:45 size 12, std430");
  CHECK(!finds_symbol());
}

TEST_CASE("a relative path is a mistake only if no workspace folder has it, and is reported once") {
  Folders workspace{{"two", "one"}, {{"includePaths", {"three", "nowhere"}}}};
  workspace.change({"one/three"}, {});
  workspace.client.request("shadelens/statistics", Json::object());
  const std::vector<Json> messages = workspace.client.take_all("window/showMessage");
  REQUIRE(messages.size() == 1);
  CHECK_THAT(messages[0]["params"]["message"], ContainsSubstring("'nowhere'"));
}

}  // namespace tests
