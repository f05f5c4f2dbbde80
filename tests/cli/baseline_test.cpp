// `--write-baseline` may drop only what the run has really checked.
#include <filesystem>
#include <future>

#include "tests/support/project.hpp"

namespace tests {
namespace {

constexpr const char* stray_name = "#version 450\nvoid main() { typo; }\n";
constexpr const char* only_for_vulkan =
    "#version 450\n#ifdef VULKAN\nfloat a = typo;\n#endif\nvoid main() {}\n";

/// "RULE FILE COUNT" for each entry, after a run that writes it.
Strings rewritten(const Project& project, Strings arguments = {}) {
  arguments.insert(arguments.begin(), {"lint", "--write-baseline", "known.json"});
  const Outcome outcome = project.run(arguments);
  INFO(outcome.error);
  REQUIRE(outcome.status == 0);
  Strings list;
  const Json baseline = Json::parse(read_file(project.folder().path("known.json")));
  for (const Json& entry : baseline.at("findings"))
    list.push_back(
        fmt::format("{} {} {}", entry.value("rule", ""), entry.value("file", ""), entry.value("count", 0)));
  return list;
}

bool has_entry(const Strings& entries, const std::string& entry) {
  return std::ranges::contains(entries, entry);
}

}  // namespace

TEST_CASE("writing a baseline with a flag that narrows the run keeps what the run did not see") {
  const Project project{
      {"a.comp",
       "#version 450\n#if defined(VULKAN) && !defined(QUIET)\nvoid f() { typo; }\n#endif\nvoid main() {}"},
      {"shadelens.json", R"({"targets": ["vulkan", "opengl"]})"}};
  const Strings whole{"compile-error a.comp 1"};
  REQUIRE(rewritten(project) == whole);
  const std::string text = read_file(project.folder().path("known.json"));
  for (const char* flag : {"--target=opengl", "--target=vulkan", "-DQUIET"}) {
    CHECK(rewritten(project, {flag}) == whole);
    CHECK(read_file(project.folder().path("known.json")) == text);
  }
  project.folder().write("shadelens.json", R"({"targets": ["opengl"]})");
  CHECK(rewritten(project).empty());
}

TEST_CASE("an entry that a flag brought out is dropped only by a run with that flag") {
  const Project project{{"a.comp", only_for_vulkan}, {"shadelens.json", R"({"targets": ["opengl"]})"}};
  REQUIRE(rewritten(project, {"--target", "vulkan"}).size() == 1);
  CHECK(rewritten(project).size() == 1);
  project.folder().write("a.comp", std::string{only_for_vulkan}.insert(13, "const float typo = 1.0;\n"));
  CHECK(rewritten(project).size() == 1);
  CHECK(rewritten(project, {"--target", "vulkan"}).empty());
}

TEST_CASE("writing a baseline keeps the entries of a rule that is off") {
  const Project project{
      {"a.comp", "#version 450\nlayout(binding = 0) uniform B { float a; };\nvoid main() {}"}};
  const Strings unused{"unused-resource a.comp 1"};
  REQUIRE(rewritten(project) == unused);
  project.folder().write("shadelens.json", R"({"rules": {"unused-resource": "off"}})");
  CHECK(rewritten(project) == unused);
}

TEST_CASE("writing a baseline after a timeout keeps the file's entries") {
  const Project project{{"a.comp", stray_name}};
  REQUIRE(rewritten(project) == Strings{"compile-error a.comp 1"});
  CHECK(rewritten(project, {"--timeout", "0.001", "--no-cache"}) ==
        Strings{"compile-error a.comp 1", "compiler-failed a.comp 1"});
}

TEST_CASE("writing a baseline after a compile error keeps what the error hides, here and in the next stage") {
  const std::string vertex =
      "#version 450\nlayout(location = 0) out vec2 uv;\nlayout(binding = 0) uniform B { float a; };\nvoid "
      "main() { uv = vec2(0); }\n";
  const Project project{{"a.vert", vertex},
                        {"a.frag",
                         "#version 450\nlayout(location = 1) in vec2 uv;\nlayout(location = 0) out vec2 "
                         "o;\nvoid main() { o = uv; }"}};
  const Strings before = rewritten(project);
  REQUIRE(before == Strings{"stage-mismatch a.frag 1", "unused-resource a.vert 1"});
  for (const std::string& broken :
       {vertex + "void f() { typo; }", vertex + "#include \"gone.h\"", std::string{stray_name}}) {
    project.folder().write("a.vert", broken);
    const Strings after = rewritten(project);
    for (const std::string& entry : before) CHECK(has_entry(after, entry));
  }
  project.folder().write("a.vert", vertex);
  CHECK(rewritten(project) == before);
}

TEST_CASE(
    "writing a baseline for a header alone, or for one of its shaders, keeps what the others find in it") {
  const Project project{{"common.glsl", "#ifdef SECOND\nvoid f() { typo; }\n#endif\n"},
                        {"a.comp", "#version 450\n#include \"common.glsl\"\nvoid main() {}"},
                        {"b.comp", "#version 450\n#define SECOND\n#include \"common.glsl\"\nvoid main() {}"}};
  const Strings whole{"compile-error common.glsl 1"};
  REQUIRE(rewritten(project) == whole);
  CHECK(rewritten(project, {"common.glsl"}) == whole);
  CHECK(rewritten(project, {"a.comp", "common.glsl"}) == whole);
  project.folder().write("b.comp", "#version 450\nvoid main() {}");
  CHECK(rewritten(project).empty());
}

TEST_CASE("writing a baseline drops what was mended or removed") {
  const Project project{{"a/a.comp", "#version 450\nvoid f() { one; }\nvoid main() { two; }"},
                        {"b/b.comp", stray_name},
                        {"b/c.comp", stray_name}};
  REQUIRE(rewritten(project).size() == 4);
  project.folder().write("a/a.comp", "#version 450\nvoid main() { two; }");
  project.folder().write("b/c.comp", "#version 450\nfloat typo;\nvoid main() { typo; }");
  std::filesystem::remove(project.folder().path("b/b.comp"));
  CHECK(rewritten(project, {"a", "b/c.comp"}) ==
        Strings{"compile-error a/a.comp 1", "compile-error b/b.comp 1"});
  CHECK(rewritten(project) == Strings{"compile-error a/a.comp 1"});
}

TEST_CASE("shards that write one baseline, in turn or at once, give that of the whole run") {
  static constexpr int shards = 6;
  // Each variant and each includer brings out another of the lines that read the same.
  const std::string twice = "void f() {\n#if N == 0\ntypo;\n#else\ntypo;\n#endif\n}\n";
  const Project project{{"a.comp", "#version 450\n" + twice + "void main() {}"},
                        {"twice.h", twice},
                        {"b.comp", "#version 450\n#define N 0\n#include \"twice.h\"\nvoid main() {}"},
                        {"c.comp", "#version 450\n#define N 1\n#include \"twice.h\"\nvoid main() {}"},
                        {"d.comp", stray_name},
                        {"e.comp", stray_name},
                        {"shadelens.json", R"({"overrides": [{"files": "a.comp", "matrix": {"N": [0, 1]}}]})"}};
  const Strings whole = rewritten(project);
  REQUIRE(has_entry(whole, "compile-error a.comp 2"));
  REQUIRE(has_entry(whole, "compile-error twice.h 2"));
  const std::string path = project.folder().path("known.json");
  const std::string text = read_file(path);
  for (const std::launch when : {std::launch::deferred, std::launch::async}) {
    std::filesystem::remove(path);
    std::vector<std::future<Outcome>> runs;
    for (int shard = 1; shard <= shards; ++shard) {
      runs.push_back(std::async(when, [&project, shard] {
        return project.run(
            {"lint", "--write-baseline", "known.json", "--shard", fmt::format("{}/{}", shard, shards)});
      }));
    }
    for (std::future<Outcome>& run : runs) CHECK(run.get().status == 0);
    CHECK(read_file(path) == text);
  }
}

}  // namespace tests
