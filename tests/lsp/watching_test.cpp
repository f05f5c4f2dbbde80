#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <filesystem>
#include <fstream>

#include "tests/lsp/idle.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

/// An open shader whose `#error` tells which header it has read, in an editor that watches files if it is
/// asked.
class Watching {
 public:
  Watching(const std::string& watcher, bool can_watch) : reports_(watcher == "client" && can_watch) {
    client.initialize({{"workspace", {{"didChangeWatchedFiles", {{"dynamicRegistration", can_watch}}}}}},
                      {{"fileWatcher", watcher}});
    if (!reports_) return;
    const Json request = client.take_method("client/registerCapability");
    REQUIRE(request["params"]["registrations"][0]["method"] == "workspace/didChangeWatchedFiles");
    client.send({{"id", request["id"]}, {"result", nullptr}});
  }

  void open(std::string_view header) {
    client.open("src/a.comp", fmt::format("#version 450\n#include \"{}\"\nvoid main() {{}}", header));
  }

  /// Each change comes when the server is idle, so that only its watching can find it.
  void change(const std::string& name, int type, const std::function<void()>& action) {
    wait_until_idle(client);
    action();
    if (reports_)
      client.notify("workspace/didChangeWatchedFiles",
                    {{"changes", Json::array({{{"uri", client.uri(name)}, {"type", type}}})}});
  }

  void write(const std::string& name, std::string_view text) {
    change(name, std::filesystem::exists(path(name)) ? changed : created,
           [&] { client.folder().write(name, text); });
  }

  /// The test fails if no such diagnostic ever comes.
  void expect(std::string_view word) {
    INFO(word);
    const auto wait = [&] {
      while (!client.diagnostics("src/a.comp").dump().contains(word)) {
      }
    };
    REQUIRE_NOTHROW(wait());
  }

  [[nodiscard]] std::string path(const std::string& name) const { return client.folder().path(name); }

  static constexpr int created = 1;
  static constexpr int changed = 2;
  static constexpr int deleted = 3;
  LspClient client;

 private:
  bool reports_;
};

}  // namespace

TEST_CASE("each watcher notices includes that change, are shadowed, go and come") {
  const std::string watcher = GENERATE("system", "client", "poll");
  CAPTURE(watcher);
  Watching editor{watcher, true};
  editor.client.folder().write("shadelens.json", R"({"includePaths": ["lib"], "searchProject": false})");
  editor.client.folder().write("lib/deep/n.h", "#error first\n");
  editor.open("deep/n.h");
  editor.expect("first");
  editor.write("lib/deep/n.h", "#error saved\n");
  editor.expect("saved");
  editor.write("src/deep/n.h", "#error nearer\n");
  editor.expect("nearer");
  editor.change("src", Watching::deleted,
                [&] { std::filesystem::rename(editor.path("src"), editor.path("old")); });
  editor.expect("saved");
  editor.write("shadelens.json", R"({"includePaths": ["other"], "searchProject": false})");
  editor.expect("missing-include");
  editor.write("other/deep/n.h", "#error supplied\n");
  editor.expect("supplied");
}

TEST_CASE("each watcher notices a header outside the workspace, and one that is found by a guess") {
  const std::string watcher = GENERATE("system", "client", "poll");
  CAPTURE(watcher);
  const ScratchFolder outside;
  outside.write("far.h", "#error first\n");
  Watching editor{watcher, true};
  editor.client.folder().write("shadelens.json", Json{{"includePaths", {outside.path()}}}.dump());
  editor.client.folder().write("lib/other.h", "");
  editor.open("far.h");
  editor.expect("first");
  wait_until_idle(editor.client);
  outside.write("far.h", "#include \"guessed.h\"\n");
  editor.expect("missing-include");
  editor.write("lib/guessed.h", "#error found\n");
  editor.expect("found");
}

TEST_CASE("only what no watcher covers is polled") {
  const auto polled_with = [](const std::string& watcher, bool can_watch) {
    Watching editor{watcher, can_watch};
    editor.client.folder().write("src/n.h", "");
    editor.open("n.h");
    return wait_until_idle(editor.client).at("polledPaths").get<int>();
  };
  const int all = polled_with("poll", true);
  const int outside_the_workspace = polled_with("client", true);
  CHECK(outside_the_workspace < all);
  CHECK(polled_with("client", false) == all);
  // Windows leaves it to the client, which here does not answer.
  CHECK(polled_with("system", true) == (is_windows ? all : 0));
}

TEST_CASE("a header that is written through another name is noticed") {
  const ScratchFolder outside;
  outside.write("n.h", "#error first\n");
  Watching editor{"system", false};
  std::filesystem::create_directory(editor.path("src"));
  std::filesystem::create_hard_link(outside.path("n.h"), editor.path("src/n.h"));
  editor.open("n.h");
  editor.expect("first");
  wait_until_idle(editor.client);
  outside.write("n.h", "#error second\n");
  editor.expect("second");
}

TEST_CASE("a header behind a symbolic link is noticed when it comes, goes and comes again") {
  const std::string watcher = GENERATE("system", "client", "poll");
  const bool links_folder = GENERATE(false, true);
  CAPTURE(watcher, links_folder);
  const ScratchFolder outside;
  Watching editor{watcher, true};
  std::filesystem::create_directory(editor.path("src"));
  make_symlink(outside.path(links_folder ? "build/gen" : "build/gen/n.h"),
               editor.path(links_folder ? "src/gen" : "src/n.h"));
  editor.open(links_folder ? "gen/n.h" : "n.h");
  editor.expect("missing-include");
  for (const std::string_view word : {"first", "second"}) {
    wait_until_idle(editor.client);
    outside.write("build/gen/n.h", fmt::format("#error {}\n", word));
    editor.expect(word);
    wait_until_idle(editor.client);
    std::filesystem::remove_all(outside.path("build"));
    editor.expect("missing-include");
  }
}

TEST_CASE("a link in the middle of a chain is noticed when it is pointed elsewhere") {
  const ScratchFolder outside;
  outside.write("1/n.h", "#error first\n");
  outside.write("2/n.h", "#error later\n");
  std::filesystem::last_write_time(outside.path("2/n.h"),
                                   std::filesystem::last_write_time(outside.path("1/n.h")));
  make_symlink("1", outside.path("current"));
  make_symlink("2", outside.path("next"));
  Watching editor{"system", false};
  std::filesystem::create_directory(editor.path("src"));
  make_symlink(outside.path("current"), editor.path("src/gen"));
  editor.open("gen/n.h");
  editor.expect("first");
  wait_until_idle(editor.client);
  std::filesystem::rename(outside.path("next"), outside.path("current"));
  editor.expect("later");
}

TEST_CASE("a write by a program that keeps the file open is noticed") {
  Watching editor{"system", false};
  editor.client.folder().write("src/n.h", "#error first\n");
  editor.open("n.h");
  editor.expect("first");
  wait_until_idle(editor.client);
  std::ofstream held{editor.path("src/n.h")};
  held << "#error second\n" << std::flush;
  editor.expect("second");
}

TEST_CASE("a missing include is noticed when it appears outside the project in another letter case") {
  const std::string watcher = GENERATE("system", "poll");
  CAPTURE(watcher);
  const ScratchFolder outside;
  std::filesystem::create_directory(outside.path("sub"));
  Watching editor{watcher, false};
  editor.client.folder().write("shadelens.json", Json{{"includePaths", {outside.path()}}}.dump());
  editor.open("Sub/Deep/N.h");
  editor.expect("missing-include");
  wait_until_idle(editor.client);
  std::filesystem::create_directory(outside.path("sub/deep"));
  wait_until_idle(editor.client);
  outside.write("sub/deep/n.h", "#error supplied\n");
  editor.expect("supplied");
}

TEST_CASE("the folders of a project are not watched for its index") {
  const auto polled_beside = [](int folders) {
    Watching editor{"poll", false};
    for (int index = 0; index < folders; ++index)
      editor.client.folder().write(fmt::format("{}/a.txt", index), "");
    editor.client.folder().write("src/n.h", "");
    editor.open("n.h");
    return wait_until_idle(editor.client).at("polledPaths").get<int>();
  };
  CHECK(polled_beside(20) == polled_beside(0));
}

}  // namespace tests
