// Requests that are answered beside the event loop. Messages that are sent in one write all reach the loop
// before any search can end, which gives these tests their order without a clock.
#include <fmt/format.h>
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "protocol/framing.hpp"
#include "tests/lsp/idle.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Places = std::vector<std::string>;

constexpr int cancelled = -32800;
constexpr int content_modified = -32801;

std::string using_light(std::string_view body) {
  return fmt::format("#version 450\n#include \"light.h\"\nvoid main() {{ Light l;\n{}\n}}\n", body);
}

/// A header, an open shader a.comp, and `others` more, each of which names `power` on its fourth line.
struct Searched {
  explicit Searched(int others = 1) {
    client.folder().write("light.h", "struct Light { float power; };\n");
    for (int index = 0; index < others; ++index)
      client.folder().write(fmt::format("b{}.comp", index), using_light("l.power = 1;"));
    client.folder().write("a.comp", using_light("l.power = 0;"));
    client.initialize();
    client.open("a.comp", using_light("l.power = 0;"));
    client.wait_until_checked("a.comp");
  }

  /// Parameters for any request about `power`.
  [[nodiscard]] Json at_power() const {
    const Json position{{"line", 3}, {"character", 3}};
    return {{"textDocument", {{"uri", client.uri("a.comp")}}},
            {"position", position},
            {"query", "power"},
            {"context", {{"includeDeclaration", false}}}};
  }

  [[nodiscard]] Json search(const std::string& method = "textDocument/references") const {
    return {{"id", "search"}, {"method", method}, {"params", at_power()}};
  }

  [[nodiscard]] Json replace_text(const std::string& name, const std::string& text) const {
    return {
        {"method", "textDocument/didChange"},
        {"params",
         {{"textDocument", {{"uri", client.uri(name)}}}, {"contentChanges", Json::array({{{"text", text}}})}}}};
  }

  void send_together(const std::vector<Json>& messages) {
    std::string bytes;
    for (const Json& message : messages) bytes += protocol::frame(message.dump());
    client.send_bytes(bytes);
  }

  /// The id of the next response.
  Json next_answered() {
    return client.take([](const Json& message) { return !message.contains("method"); }).at("id");
  }

  Places references() { return places_in(client.request("textDocument/references", at_power())); }
  int indexed_shaders() { return wait_until_idle(client).at("indexedShaders"); }

  static Places places_in(const Json& response) {
    Places places;
    for (const Json& each : response.at("result")) {
      const auto uri = each.at("uri").get<std::string>();
      places.push_back(
          fmt::format("{}:{}", uri.substr(uri.rfind('/') + 1), each["range"]["start"]["line"].dump()));
    }
    return places;
  }

  LspClient client;
};

Places references_at(LspClient& client, const std::string& name, int line, int character) {
  return Searched::places_in(
      client.request("textDocument/references", {{"textDocument", {{"uri", client.uri(name)}}},
                                                 {"position", {{"line", line}, {"character", character}}},
                                                 {"context", {{"includeDeclaration", false}}}}));
}

/// Enough that a search of them all outlasts the reading of the next message many times over.
constexpr int many_shaders = 300;

}  // namespace

TEST_CASE("a hover is answered during a search") {
  Searched project{many_shaders};
  project.send_together(
      {project.search(), {{"id", "hover"}, {"method", "textDocument/hover"}, {"params", project.at_power()}}});
  CHECK(project.next_answered() == "hover");
  CHECK(project.client.response_to("search").at("result").size() == many_shaders + 1);
}

TEST_CASE("a cancelled search is answered once, and spoils no later one") {
  Searched project{many_shaders};
  const Json cancel{{"method", "$/cancelRequest"}, {"params", {{"id", "search"}}}};
  project.send_together(
      {project.search(GENERATE("textDocument/references", "workspace/symbol")), cancel, cancel});
  CHECK(error_code(project.client.response_to("search")) == cancelled);
  CHECK(project.references().size() == many_shaders + 1);
  project.send_together({{{"id", "last"}, {"method", "shutdown"}}});
  CHECK(project.next_answered() == "last");
}

TEST_CASE("a search that an edit overtakes is not answered from the old text") {
  Searched project{many_shaders};
  project.client.open("b0.comp", using_light("l.power = 1;"));
  project.send_together({project.search(), project.replace_text("b0.comp", using_light("\nl.power = 1;"))});
  CHECK(Searched::places_in(project.client.response_to("search")).at(1) == "b0.comp:4");

  project.client.folder().write("light.h", "struct Light { float power; float range; };\n");
  project.send_together({project.search(), project.replace_text("a.comp", using_light(""))});
  CHECK(error_code(project.client.response_to("search")) == content_modified);
}

TEST_CASE("searches under two URIs of one file, with two texts, both end") {
  Searched project{many_shaders};
  make_symlink("a.comp", project.client.folder().path("link.comp"));
  project.client.open("link.comp", using_light("l.power = 0; l.power = 1;"));
  Json linked = project.search();
  linked["id"] = "linked";
  linked["params"]["textDocument"]["uri"] = project.client.uri("link.comp");
  project.send_together({project.search(), linked});
  CHECK(error_code(project.client.response_to("search")) == content_modified);
  CHECK(project.client.response_to("linked").at("result").size() == many_shaders + 2);
}

TEST_CASE("a search is answered before the server shuts down") {
  Searched project;
  project.send_together({project.search(), {{"id", "last"}, {"method", "shutdown"}}, {{"method", "exit"}}});
  CHECK(Searched::places_in(project.client.response_to("search")) == Places{"a.comp:3", "b0.comp:3"});
  CHECK(project.client.ending() == "exit status 0");
}

TEST_CASE("references follow the disk and unsaved text at once, whether the index is full or not") {
  Searched project;
  const ScratchFolder& folder = project.client.folder();
  if (GENERATE(false, true)) wait_until_idle(project.client);
  CHECK(project.references() == Places{"a.comp:3", "b0.comp:3"});
  folder.write("b0.comp", using_light("\nl.power = 1;"));
  folder.write("sub/c.comp", using_light("l.power = 2;"));
  CHECK(project.references() == Places{"a.comp:3", "b0.comp:4", "c.comp:3"});
  folder.write("light.h", "// It moves.\nstruct Light { float power; };\n");
  CHECK(project.references() == Places{"a.comp:3", "b0.comp:4", "c.comp:3"});
  folder.write("sub/light.h", "struct Light { float power; };\n");
  CHECK(project.references() == Places{"a.comp:3", "b0.comp:4"});
  project.client.open("b0.comp", using_light("\n\nl.power = 1;"));
  CHECK(project.references() == Places{"a.comp:3", "b0.comp:5"});
  project.client.close("b0.comp");
  CHECK(project.references() == Places{"a.comp:3", "b0.comp:4"});
  std::filesystem::remove(folder.path("b0.comp"));
  CHECK(project.references() == Places{"a.comp:3"});
}

TEST_CASE("a header's names are found in each shader that gives them another meaning") {
  Searched project{0};
  const ScratchFolder& folder = project.client.folder();
  folder.write("use.h", "float use(T t) {\nreturn t.power;\n#ifdef TWICE\nt.power;\n#endif\n}\n");
  const auto shader = [](std::string_view definitions) {
    return fmt::format(
        "#version 450\n#include \"light.h\"\n{}\n#include \"use.h\"\nvoid main() {{}} // power\n", definitions);
  };
  folder.write("b.comp", shader("struct Other { float power; };\n#define T Other"));
  CHECK(project.references() == Places{"a.comp:3"});
  folder.write("c.comp", shader("#define T Light"));
  CHECK(project.references() == Places{"a.comp:3", "use.h:1"});
  folder.write("d.comp", shader("#define T Light\n#define TWICE"));
  CHECK(project.references() == Places{"a.comp:3", "use.h:1", "use.h:3"});
}

TEST_CASE("the index reads again only the shaders that a change concerns") {
  Searched project{5};
  const int all = project.indexed_shaders();
  CHECK(all == 7);
  project.client.open("light.h", "struct Light { float power; };\n");
  CHECK(project.indexed_shaders() == all);
  project.client.open("b3.comp", using_light(""));
  // The header too, since any of its includers could become its context.
  CHECK(project.indexed_shaders() <= all + 2);
  CHECK(project.indexed_shaders() > all);
}

TEST_CASE("a shader that belongs to no project has its folder indexed only by a search") {
  const std::string marker = GENERATE("notes.txt", "shadelens.json", ".git/HEAD");
  CAPTURE(marker);
  LspClient client;
  client.folder().write(marker, "{}");
  client.folder().write("light.h", "struct Light { float power; };\n");
  client.folder().write("b.comp", using_light("l.power = 1;"));
  client.request("initialize", {{"rootUri", nullptr}, {"capabilities", Json::object()}});
  client.open("a.comp", using_light("l.power = 0;"));
  CHECK((wait_until_idle(client).at("indexedShaders") == 0) == (marker == "notes.txt"));
  CHECK(references_at(client, "a.comp", 3, 3) == Places{"a.comp:3", "b.comp:3"});
}

TEST_CASE("references reach a header once a define in another header switches its include on") {
  Searched project{0};
  const ScratchFolder& folder = project.client.folder();
  folder.write("config.h", "#define FEATURE 0\n");
  folder.write("use.h", "float use(Light l) { return l.power; }\n");
  folder.write("b.comp",
               "#version 450\n#include \"light.h\"\n#include \"config.h\"\n"
               "#if FEATURE\n#include \"use.h\"\n#endif\nvoid main() {}\n");
  CHECK(project.references() == Places{"a.comp:3"});
  folder.write("config.h", "#define FEATURE (1)\n");
  CHECK(project.references() == Places{"a.comp:3", "use.h:0"});
}

TEST_CASE("uses in an earlier header follow a later definition that moves") {
  const auto [early, late] = GENERATE(table<std::string, std::string>(
      {{"struct Sky;\nvoid f(Sky s);\n", "struct Sky { struct Sun { float x; }; float y; };\n"},
       {"namespace Sky { static float x; }\nvoid f() { Sky::x = 1; }\n",
        "namespace Sky { struct Sun { float x; }; }\n"}}));
  CAPTURE(early);
  const std::string shader = "#include \"late.hlsli\"\n[numthreads(1, 1, 1)] void main() {\nSky::Sun sun;\n}\n";
  LspClient client;
  client.folder().write("early.hlsli", early);
  client.folder().write("late.hlsli", late);
  client.folder().write("b.hlsl", "#include \"early.hlsli\"\n" + shader);
  client.initialize();
  client.open("a.hlsl", shader);
  const Places before = references_at(client, "a.hlsl", 2, 1);
  CHECK(std::ranges::contains(before, "early.hlsli:1"));
  client.folder().write("late.hlsli", "// It moves.\n" + late);
  CHECK(references_at(client, "a.hlsl", 2, 1) == before);
}

TEST_CASE("references follow a link that is pointed at another file with the same text") {
  Searched project{0};
  const ScratchFolder& folder = project.client.folder();
  folder.write("other/light.h", "struct Light { float power; };\n");
  std::filesystem::last_write_time(folder.path("other/light.h"),
                                   std::filesystem::last_write_time(folder.path("light.h")));
  folder.write("sub/b.comp", using_light("l.power = 1;"));
  make_symlink("../other/light.h", folder.path("sub/light.h"));
  CHECK(project.references() == Places{"a.comp:3"});
  std::filesystem::remove(folder.path("sub/light.h"));
  make_symlink("../light.h", folder.path("sub/light.h"));
  CHECK(project.references() == Places{"a.comp:3", "b.comp:3"});
}

TEST_CASE("a search whose file is closed says so") {
  Searched project{many_shaders};
  project.send_together(
      {project.search(), {{"method", "textDocument/didClose"}, {"params", project.at_power()}}});
  const Json response = project.client.response_to("search");
  CHECK(error_code(response) == content_modified);
  CHECK_THAT(response.at("error").at("message"), Catch::Matchers::ContainsSubstring("closed"));
}

}  // namespace tests
