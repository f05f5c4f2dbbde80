#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* broken = "#version 450\nvoid main() { typo; }\n";

}  // namespace

TEST_CASE("a folder is linted less what git ignores and the settings exclude") {
  const Project project{{".gitignore", "\xEF\xBB\xBF# built\r\nout/\r\n*.gen.*\r\n"},
                        {"src/.gitignore", "!keep.gen.comp\n/own.comp"},
                        {"shadelens.json", R"({"exclude": ["Third_Party"]})"},
                        {"src/out/a.comp", broken},
                        {"src/a.gen.comp", broken},
                        {"src/keep.gen.comp", broken},
                        {"src/own.comp", broken},
                        {"src/sub/own.comp", broken},
                        {"third_party/a.comp", broken}};
  const Strings expected{"compile-error src/keep.gen.comp:2", "compile-error src/sub/own.comp:2"};
  CHECK(project.findings() == expected);
  CHECK(project.findings({"src"}) == expected);
  CHECK(project.run({"lint", "third_party/a.comp"}).status == 0);
  CHECK(project.run({"lint", "src/a.gen.comp"}).status == 1);
}

TEST_CASE("the report is the same on any number of cores, and shards add up to it") {
  const Project project{
      {"a.comp", broken}, {"b/a.comp", broken}, {"b.comp", broken}, {"c.comp", broken}, {"d.comp", broken}};
  const Strings whole = project.findings({"-j", "1"});
  CHECK(project.findings({"-j", "4", "--no-cache"}) == whole);
  Strings shares;
  for (int shard = 1; shard <= 7; ++shard)
    shares.append_range(project.findings({"--shard", fmt::format("{}/7", shard)}));
  std::ranges::sort(shares);
  CHECK(shares == whole);
  CHECK_THAT(project.run({"lint", "--shard", "0/2"}).error, ContainsSubstring("from 1 to N"));
}

TEST_CASE("a comment silences the rules that it names, on its line and the next") {
  const Project project{{"a.comp",
                         "#version 450\nvoid main() {\n"
                         "  a; // shadelens: ignore compile-error\n\n"
                         "  //Shadelens:ignore checks-limited, compile-error because it is generated\r\n  b;\n"
                         "  c;\n"
                         "  d; // shadelens: ignore compile-warning\n}"}};
  CHECK(project.findings() == Strings{"compile-error a.comp:7", "compile-error a.comp:8"});
}

TEST_CASE("a baseline accepts old findings wherever they move, and no new one") {
  const Project project{{"a.comp", broken}, {"b.comp", broken}};
  CHECK_THAT(project.run({"lint", "--baseline", "known.json"}).error, ContainsSubstring("--write-baseline"));
  REQUIRE(project.run({"lint", "--write-baseline", "known.json"}).status == 0);
  project.folder().write("a.comp", "#version 450\r\n\r\n\tvoid main() {  typo; } // caf\xE9\r\n");
  CHECK(project.run({"lint", "--baseline", "known.json"}).out ==
        "2 files: 0 errors, 0 warnings, 0 notes; 2 more in the baseline\n");
  project.folder().write("a.comp", "#version 450\nvoid f() { other; }\nvoid main() { typo; }");
  CHECK(project.findings({"--baseline", "known.json"}) == Strings{"compile-error a.comp:2"});

  // Writing it for one file keeps the other's entry.
  REQUIRE(project.run({"lint", "a.comp", "--write-baseline", "known.json"}).status == 0);
  CHECK(project.findings({"--baseline", "known.json"}).empty());
  CHECK(project.run({"lint", "--write-baseline", "b.comp"}).status == 2);
  CHECK(read_file(project.folder().path("b.comp")) == broken);
}

TEST_CASE("a baseline of version 1 is read, and one of a later version is refused") {
  const Project project{
      {"a.comp", broken},
      {"ci/1.json",
       R"({"version": 1, "findings": [{"file": "../a.comp", "rule": "compile-error", "code": "voidmain(){typo;}", "count": 1}]})"},
      {"ci/2.json", R"({"version": 2})"}};
  CHECK(project.findings({"--baseline", "ci/1.json"}).empty());
  CHECK_THAT(project.run({"lint", "--baseline", "ci/2.json"}).error, ContainsSubstring("has version 2"));
}

TEST_CASE("the cache saves a compile until the file, an include or a setting changes") {
  const Project project{{"a.comp", "#version 450\n#include \"b.h\"\nvoid main() { float f = VALUE; }"},
                        {"lib/b.h", "#define VALUE ONE"},
                        {"shadelens.json", R"({"defines": ["ONE=1"]})"}};
  // No compiler can start in a millisecond, so only the cache can answer in time.
  const auto is_cached = [&project](const std::string& flag = "-j1") {
    return project.findings({"--timeout", "0.001", flag}).empty();
  };
  const auto change = [&](std::string_view name, std::string_view text) {
    project.folder().write(name, text);
    CHECK_FALSE(is_cached());
    CHECK(project.findings().empty());
    CHECK(is_cached());
  };
  change("lib/b.h", "#define VALUE ONE ");
  CHECK_FALSE(is_cached("--no-cache"));
  change("lib/b.h", "#define VALUE 2.0 ");
  change("b.h", "#define VALUE ONE");
  change("shadelens.json", R"({"defines": ["ONE=2"]})");
  change("a.comp", "#version 450\nvoid main() {}");

  for (const auto& entry : std::filesystem::directory_iterator{project.folder().path(".cache/shadelens/lint")})
    std::filesystem::resize_file(entry.path(), 3);
  CHECK(project.findings().empty());
}

TEST_CASE("a shader's text and name stay text in SARIF and in GitHub's commands") {
  const Project project{{"é a,b:%.comp", "#version 450\n/*é*/#include \"[x](y){0}%0A::stop.h\""}};
  const Json run = Json::parse(project.run({"lint", "--format", "sarif"}).out).at("runs").at(0);
  const Json& result = run.at("results").at(0);
  CHECK(result["ruleId"] == "missing-include");
  CHECK_THAT(result["message"]["text"], ContainsSubstring(R"(\[x\](y){{0}}%0A)"));
  CHECK(result["locations"][0]["physicalLocation"] ==
        Json::parse(R"({"artifactLocation": {"uri": "%C3%A9%20a%2Cb%3A%25.comp"},
      "region": {"startLine": 2, "startColumn": 15, "endLine": 2, "endColumn": 37}})"));

  const Outcome github = project.run({"lint", "--format", "github"});
  CHECK(github.status == 1);
  CHECK(github.out.starts_with(
      "::error file=é a%2Cb%3A%25.comp,line=2,col=15,endColumn=37,title=missing-include::cannot find "
      "'[x](y){0}%250A::stop.h'"));
  CHECK(std::ranges::count(github.out, '\n') == 1);
}

TEST_CASE("silencing a finding that stops the checks leaves a note that --strict fails on") {
  const Project project{
      {"a.comp", "#version 450\nvoid main() { float a = FROM_BUILD; }"},
      {"b.comp", "#version 450\n#include \"gone.h\" // shadelens: ignore missing-include\nvoid main() {}"}};
  REQUIRE(project.run({"lint", "--write-baseline", "known.json"}).status == 0);
  CHECK(project.findings({"--baseline", "known.json"}) == Strings{"checks-limited a.comp:2"});
  CHECK(project.findings({"b.comp"}) == Strings{"checks-limited b.comp:2"});
  CHECK(project.run({"lint", "--baseline", "known.json", "--strict"}).status == 1);
}

TEST_CASE("SARIF records a file that could not be checked") {
  const Project project{{"a.comp", broken}, {"b.comp", std::string{"#\0", 2}}};
  const Json invocation =
      Json::parse(project.run({"lint", "--format", "sarif"}).out)["runs"][0]["invocations"][0];
  CHECK(invocation["executionSuccessful"] == false);
  CHECK_THAT(invocation["toolExecutionNotifications"][0]["message"]["text"], ContainsSubstring("UTF-16"));
}

}  // namespace tests
