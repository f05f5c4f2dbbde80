// What is reused between edits changes no answer.
#include <fmt/format.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>
#include <map>
#include <random>

#include "tests/support/lsp_client.hpp"
#include "tests/support/processes.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Strings = std::vector<std::string>;
using Files = std::map<std::string, Strings>;  // the lines of each, by name

std::string text_of(const Strings& lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

int statistic(LspClient& client, const char* name) {
  return client.request("shadelens/statistics", Json::object()).at("result").at(name);
}

struct Scene {
  Files on_disk;
  Strings lines;  // that edits put in
};

Scene scene_in(const std::string& language) {
  const Strings anywhere{
      "#define N 4", "#if 0", "#endif", "struct Half {", "float typo() { return missing; }", ""};
  Scene scene{.lines = anywhere};
  if (language == "glsl") {
    scene.on_disk = {
        {"common.glsl", {"#ifndef N", "#define N 2", "#endif", "struct S { float a[N]; vec3 b; };"}},
        {"a.comp",
         {"#version 450", "#include \"common.glsl\"", "buffer B { S s; float z; };", "uniform sampler2D map;",
          "void main() { z = 1; }"}},
        {"b.frag", {"#version 450", "layout(binding = 0) uniform U { float u; };", "void main() {}"}}};
    scene.lines.append_range(Strings{"#include \"common.glsl\"", "layout(binding = 0) uniform V { S v; };",
                                     "vec4 look() { return texelFetch(map, ivec2(0), 0); }"});
    return scene;
  }
  const bool is_slang = language == "slang";
  const std::string common = is_slang ? "common.slang" : "common.hlsli";
  const std::string use = is_slang ? "import common;" : "#include \"common.hlsli\"";
  scene.on_disk = {
      {common,
       {"#ifndef N", "#define N 2", "#endif", "struct S { float a[N]; float3 b; };", "Texture2D first;"}},
      {"a." + language,
       {use, "cbuffer B { S s; float z; };", "RWBuffer<float> out0;", "[numthreads(1, 1, 1)]",
        "void main() { out0[0] = z; }"}},
      {"b." + language, {"cbuffer U { float u; };", "float4 main() : SV_Target { return u; }"}}};
  scene.lines.append_range(Strings{use, "Texture2D extra;", "cbuffer V { S v; };",
                                   "int narrowed() { return 1.5; }",
                                   is_slang ? "import gone;" : "#include \"gone.h\""});
  return scene;
}

/// The hints and the lenses of each open file, and all the diagnostics that stand.
Json answers_of(LspClient& client, const Files& open) {
  // Projects are looked at twice a second, and at this notice.
  client.notify("workspace/didChangeWatchedFiles", {{"changes", Json::array()}});
  Json answers{{"diagnostics", Json::object()}};
  for (const std::string& name : open | std::views::keys)
    answers[name]["lenses"] = client.wait_until_checked(name);
  for (const std::string& name : open | std::views::keys) answers[name]["hints"] = client.hints(name);
  for (const Json& message : client.take_all("textDocument/publishDiagnostics")) {
    std::vector<Json> all = message["params"]["diagnostics"];
    std::ranges::sort(all);
    answers["diagnostics"][message["params"]["uri"]] = all;
    if (all.empty()) answers["diagnostics"].erase(message["params"]["uri"]);
  }
  return answers;
}

void take_a_step(LspClient& client, const Scene& scene, Files& open, std::mt19937& random) {
  const auto& [name, saved] =
      *std::next(scene.on_disk.begin(), static_cast<int>(random() % scene.on_disk.size()));
  if (!open.contains(name)) return client.open(name, text_of(open[name] = saved));
  Strings& lines = open[name];
  for (auto edits = 1 + random() % 3; edits > 0; --edits) {
    const int at = static_cast<int>(random() % lines.size());
    const std::string& line = scene.lines[random() % scene.lines.size()];
    const bool inserts = std::ranges::contains(saved, lines[at]);
    client.edit(name, at, 0, inserts ? 0 : static_cast<int>(lines[at].size()), inserts ? line + "\n" : line);
    *(inserts ? lines.insert(lines.begin() + at, "") : lines.begin() + at) = line;
    if (random() % 2 == 0) client.wait_until_checked(name);
  }
  if (random() % 4 != 0) return;
  client.close(name);
  open.erase(name);
}

}  // namespace

TEST_CASE("after any edits, opens and closes, the answers are those of a fresh server") {
  const std::string language = GENERATE("glsl", "hlsl", "slang");
  const Scene scene = scene_in(language);
  const char* seeds = std::getenv("SHADELENS_EDIT_SEQUENCES");
  for (int seed = 0; seed < (seeds != nullptr ? std::stoi(seeds) : 4); ++seed) {
    std::mt19937 random(seed);
    const ScratchFolder folder;
    folder.write("shadelens.json", "{}");
    Scene placed{.lines = scene.lines};
    for (const auto& [name, lines] : scene.on_disk) {
      folder.write(name, text_of(lines));
      placed.on_disk[folder.path(name)] = lines;
    }

    LspClient edited;
    edited.initialize();
    Files open;
    for (auto steps = 4 + random() % 8; steps > 0 || open.empty(); steps -= steps > 0 ? 1 : 0)
      take_a_step(edited, placed, open, random);

    LspClient fresh;
    fresh.initialize();
    for (const auto& [name, lines] : open) fresh.open(name, text_of(lines));
    INFO(language << ", seed " << seed << ": " << Json(open).dump(1));
    Json expected = answers_of(fresh, open);
    REQUIRE(answers_of(edited, open) == expected);
  }
}

TEST_CASE("a burst of edits is compiled once, at its last text") {
  LspClient client;
  client.initialize();
  client.open("a.comp", "#version 450\nvoid main() { int v000; }\n");
  CHECK(client.diagnostics("a.comp").empty());
  const int worker = children_of(client.process_id()).at(0);
  stop(worker);
  // Few enough to end long before a second worker stands in.
  for (int edit = 81; edit <= 100; ++edit) {
    client.edit("a.comp", 1, 14, 8, fmt::format("{}v{:03}", edit < 100 ? "int " : "    ", edit));
    client.hover("a.comp", 1, 5);
  }
  resume(worker);
  CHECK_THAT(client.diagnostics("a.comp").at(0)["message"], ContainsSubstring("v100"));
  // The opened text, the one that the worker was stopped on, and the last; one more if a second worker stood
  // in.
  CHECK(statistic(client, "compiledVersions") <= 4);
}

TEST_CASE("Slang checks imports again only when they change") {
  const bool is_sound = GENERATE(true, false);
  LspClient client;
  client.initialize();
  client.folder().write("lib/util.slang",
                        is_sound ? "int narrowed() { return 1.5; }" : "int f() { return gone; }");
  client.open("a.slang", "import lib.util;\nTexture2D map;\nfloat f() { return 0; }\n");
  const Json in_import = client.diagnostics("lib/util.slang");
  REQUIRE(in_import.size() == 1);
  client.wait_until_checked("a.slang");
  const int at_first = statistic(client, "importChecks");
  CHECK(at_first == 1);

  for (int edit = 0; edit < 10; ++edit) {
    client.edit("a.slang", 2, 19, 1, edit % 3 == 0 ? "x" : std::to_string(edit));
    client.wait_until_checked("a.slang");
  }
  CHECK(statistic(client, "importChecks") == at_first);
  CHECK(client.hints("a.slang") == Strings{"1:14 set 0, binding 0 (auto)"});
  const Json last = client.take_all("textDocument/publishDiagnostics").back()["params"];
  CHECK(last["uri"] == client.uri("a.slang"));
  CHECK_THAT(last["diagnostics"].dump(), ContainsSubstring(is_sound ? "'x'" : "'gone'"));

  client.folder().replace("lib/util.slang", "static float x;");
  CHECK(client.diagnostics("lib/util.slang").empty());
  CHECK(statistic(client, "importChecks") == at_first + 1);
}

TEST_CASE("a hover does not wait for another file's compile, and hints follow") {
  LspClient client{{"--timeout", "100"}};
  client.initialize({{"workspace", {{"inlayHint", {{"refreshSupport", true}}}}}});
  client.open("busy.slang", "float f() { return 1; }");
  CHECK(client.diagnostics("busy.slang").empty());
  const int worker = children_of(client.process_id()).at(0);
  stop(worker);
  client.edit("busy.slang", 0, 19, 1, "2");
  client.hover("busy.slang", 0, 6);

  client.open("a.slang", "cbuffer B { float a; float3 b; }\nTexture2D map;");
  CHECK_THAT(client.hover("a.slang", 0, 28)["contents"]["value"], ContainsSubstring("offset 16"));
  CHECK(client.hints("a.slang").back() != "1:14 set 0, binding 1 (auto)");
  resume(worker);
  client.take_method("workspace/inlayHint/refresh");
  CHECK(client.hints("a.slang").back() == "1:14 set 0, binding 1 (auto)");
}

TEST_CASE("includes and settings that vanish, or are hidden by a new file, are noticed") {
  LspClient client;
  client.initialize();
  client.folder().write("shadelens.json", R"({"includePaths": "lib", "searchProject": false})");
  client.folder().write("lib/n.h", "#define N 1\n");
  client.open("a.comp",
              "#version 450\n#include \"n.h\"\nlayout(binding = 0) buffer B { float a[N]; };\nvoid main() {}");
  const auto after_next_check = [&client] {
    const Json diagnostics = client.diagnostics("a.comp");
    return diagnostics.empty() ? client.hints("a.comp").at(1) : diagnostics[0].at("code").get<std::string>();
  };
  CHECK(after_next_check() == "2:45 size 4, std430");

  client.folder().replace("n.h", "#define N 2\n");
  CHECK(after_next_check() == "2:45 size 8, std430");
  std::filesystem::remove(client.folder().path("n.h"));
  CHECK(after_next_check() == "2:45 size 4, std430");
  std::filesystem::remove(client.folder().path("shadelens.json"));
  client.diagnostics("a.comp");
  CHECK_THAT(client.hover("a.comp", 0, 3)["contents"]["value"], ContainsSubstring("a guess"));
  std::filesystem::remove(client.folder().path("lib/n.h"));
  CHECK(after_next_check() == "missing-include");
}

}  // namespace tests
