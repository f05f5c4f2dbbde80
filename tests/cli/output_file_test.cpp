#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {

TEST_CASE("export replaces only an earlier export") {
  using Catch::Matchers::ContainsSubstring;
  const Project project{{"a.comp", "#version 450\n#include \"block.h\"\n#include \"empty.h\"\nvoid main() {}"},
                        {"block.h", "layout(binding = 0) uniform B { float a; };"},
                        {"empty.h", ""},
                        {"mine.hpp", "// Not written by `shadelens export`.\nstruct Mine {};"},
                        {"shadelens.json", "{}"},
                        {"made.hpp", ""}};
  Strings names{"block.h", "empty.h", "hard.h", "mine.hpp", "shadelens.json"};
  if (!is_windows) make_symlink("block.h", project.folder().path(names.emplace_back("soft.h")));
  std::filesystem::create_hard_link(project.folder().path("block.h"), project.folder().path("hard.h"));
  for (const std::string& name : names) {
    const std::string before = read_file(project.folder().path(name));
    const Outcome outcome = project.run({"export", "a.comp", "-o", name});
    CHECK(outcome.status == 2);
    CHECK_THAT(outcome.error, ContainsSubstring(name));
    CHECK(read_file(project.folder().path(name)) == before);
  }

  REQUIRE(project.run({"export", "a.comp", "-o", "made.hpp"}).status == 0);
  project.folder().write("made.hpp", "\xEF\xBB\xBF" + read_file(project.folder().path("made.hpp")));
  project.folder().write("block.h", "layout(binding = 0) uniform B { float renamed; };");
  std::filesystem::create_hard_link(project.folder().path("made.hpp"), project.folder().path("same.hpp"));
  CHECK(project.run({"export", "a.comp", "-o", "made.hpp"}).status == 0);
  CHECK_THAT(read_file(project.folder().path("same.hpp")), ContainsSubstring("renamed"));
}

}  // namespace tests
