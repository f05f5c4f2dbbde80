#include "core/base/path.hpp"

#include <catch2/catch_test_macros.hpp>
#include <filesystem>
#include <unordered_set>

#include "tests/support/scratch_folder.hpp"
#include "tests/support/system.hpp"

namespace tests {

using core::Path;

TEST_CASE("a file has one Path, however it is reached") {
  const ScratchFolder scratch;
  scratch.write("inc/Common.h", "");
  const std::string link = is_windows ? "INC" : "link";
  if (!is_windows) make_symlink("inc", scratch.path(link));
  const Path root = Path::canonical(scratch.path());
  const Path file = root / "inc/Common.h";

  const std::unordered_set<Path> all{file,
                                     Path::canonical(scratch.path("inc/../inc/./Common.h")),
                                     root.follow(link + "/Common.h"),
                                     root.resolve("INC\\common.H"),
                                     (root / link / "Common.h").without_links(),
                                     root.joined("missing/../inc/Common.h"),
                                     Path::verbatim(file.text())};
  CHECK(all.size() == 1);
  CHECK(Path::canonical(scratch.path("inc/")) == file.parent());
}

TEST_CASE("letter case picks a file only when it leaves no doubt") {
  skip_on_windows("no two names there differ only in it");
  const ScratchFolder scratch;
  scratch.write("ab.h", "");
  scratch.write("AB.h", "");
  const Path root = Path::canonical(scratch.path());
  CHECK(root.find_entry("AB.h") == root / "AB.h");
  CHECK(!root.find_entry("Ab.h"));
  CHECK(root.resolve("new\\Ab.h") == root / "new/Ab.h");
}

TEST_CASE("the way from one Path to another is the standard library's") {
  const auto all = {"/", "/a", "/a/b", "/a/bc", "/a/b/c.h", "/d/b"};
  for (const char* from : all) {
    for (const char* to : all)
      CHECK(Path::verbatim(to).relative_to(Path::verbatim(from)) ==
            std::filesystem::path{to}.lexically_proximate(from).generic_string());
  }
}

TEST_CASE("dots are worked out as the standard library does") {
  for (const char* folder : {"", "/", "/a", "a/b/", "..", "."}) {
    for (const char* rest : {"c.h", "../c.h", "../../../c.h", "./d//e/../c.h", "/d/c.h"})
      CHECK(core::joined_text(folder, rest) ==
            (std::filesystem::path{folder} / rest).lexically_normal().generic_string());
  }
}

TEST_CASE("a Path comes apart at its slashes and its last dot") {
  const Path file = Path::verbatim("/game/shaders.d/Sky.frag.GLSL");
  CHECK(file.name() == "Sky.frag.GLSL");
  CHECK(file.stem() == "Sky.frag");
  CHECK(file.extension() == "glsl");
  CHECK((file.parent() / "Makefile").extension().empty());
  CHECK((file.parent() / ".gitignore").extension().empty());

  const Path top = Path::verbatim("/");
  CHECK(top.parent() == top);
  CHECK((top / "game").parent() == top);
  CHECK(file.within(top / "game") == "shaders.d/Sky.frag.GLSL");
  CHECK(!file.within(top / "game/shaders"));
  CHECK(!file.within(file));

  CHECK(file.shared_depth(top / "game/shaders/a.h") == 2);
  CHECK(fmt::format("[{}][{}]", top / "game", Path{}) == "[/game][]");
}

}  // namespace tests
