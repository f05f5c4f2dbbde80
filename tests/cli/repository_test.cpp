#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr const char* misspelt = "#version 450\nvoid main() { typo; }\n";

void git(const Project& project, Strings arguments) {
  needs_program("git");
  // The tests may be run by a hook of another repository.
  arguments.insert(arguments.begin(), {"-u", "GIT_DIR", "-u", "GIT_INDEX_FILE", "-u", "GIT_WORK_TREE", "git"});
  const Outcome outcome = run_program("env", project.folder(), arguments);
  INFO(outcome.error);
  REQUIRE(outcome.status == 0);
}

}  // namespace

TEST_CASE("a file that git tracks is linted, and can be included, although .gitignore matches it") {
  const Project project{{".gitignore", "out/\n*.gen.*\n"},
                        {"a.comp", "#version 450\n#include \"made.h\"\nvoid main() {}"},
                        {"é.gen.comp", misspelt},
                        {"untracked.gen.comp", misspelt},
                        {"out/deep/kept.comp", misspelt},
                        {"out/deep/untracked.comp", misspelt},
                        {"out/made.h", ""},
                        {"module/b.gen.comp", misspelt}};
  git(project, {"init"});
  git(project, {"add", "-f", "é.gen.comp", "out/deep/kept.comp", "out/made.h"});
  git(project, {"-C", "module", "init"});
  git(project, {"-C", "module", "add", "b.gen.comp"});
  CHECK(project.findings() == Strings{"compile-error module/b.gen.comp:2", "compile-error out/deep/kept.comp:2",
                                      "compile-error é.gen.comp:2"});

  const Outcome without_git =
      run_program("env", project.folder(), {"PATH=/nowhere", SHADELENS_EXECUTABLE, "lint"});
  CHECK_THAT(without_git.error, ContainsSubstring("tracked or not: there is no git on PATH"));
  project.folder().write(".git/index", "damaged");
  CHECK_THAT(project.run({"lint"}).error,
             ContainsSubstring("tracked or not: git ls-files ended with exit status"));
}

TEST_CASE("a hidden file is linted if git tracks it") {
  const Project project{{".tools/a.comp", misspelt}, {".tools/b.comp", misspelt}, {".c.comp", misspelt}};
  git(project, {"init"});
  git(project, {"add", ".tools/a.comp", ".c.comp"});
  CHECK(project.findings() == Strings{"compile-error .c.comp:2", "compile-error .tools/a.comp:2"});
}

TEST_CASE("a baseline keeps the entries of a tracked file that the checkout lacks") {
  const Project project{{"a.comp", misspelt}, {"far/b.comp", misspelt}};
  git(project, {"init"});
  git(project, {"add", "."});
  const Strings write{"lint", "--write-baseline", "known.json"};
  REQUIRE(project.run(write).status == 0);
  std::filesystem::remove_all(project.folder().path("far"));
  REQUIRE(project.run(write).status == 0);
  CHECK_THAT(read_file(project.folder().path("known.json")), ContainsSubstring("far/b.comp"));
  git(project, {"add", "far"});
  REQUIRE(project.run(write).status == 0);
  CHECK_THAT(read_file(project.folder().path("known.json")), !ContainsSubstring("far/b.comp"));
}

TEST_CASE("GitHub's and SARIF's paths start at the repository's root, wherever lint runs") {
  const Project project{{"game/fx/a.comp", "#version 450\n#include \"../../lib/b.h\"\nvoid main() { typo; }"},
                        {"lib/b.h", "void f() { slip; }"}};
  git(project, {"init"});
  const std::string path = GENERATE(as<std::string>{}, ".", "./fx/../fx/a.comp", "");
  const auto report = [&](const std::string& format) {
    return run_program("env", project.folder(),
                       {"-C", "game", SHADELENS_EXECUTABLE, "lint", "--format", format,
                        path.empty() ? project.folder().path("game") : path})
        .out;
  };
  CHECK_THAT(report("github"),
             ContainsSubstring("::error file=game/fx/a.comp,") && ContainsSubstring("::error file=lib/b.h,"));
  Strings uris;
  const Json log = Json::parse(report("sarif"));
  for (const Json& result : log["runs"][0]["results"])
    uris.push_back(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]);
  CHECK(uris == Strings{"game/fx/a.comp", "lib/b.h"});
}

}  // namespace tests
