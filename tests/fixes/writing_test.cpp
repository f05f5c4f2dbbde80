// `lint --fix` changes a file's text and nothing else about it.
#ifndef _WIN32
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <filesystem>

#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

namespace fs = std::filesystem;

constexpr auto with_hole =
    "#version 450\nlayout(binding = 0) uniform B { float a; vec2 b; };\nvoid main() {}\n";
constexpr auto without_hole =
    "#version 450\nlayout(binding = 0) uniform B { float a; uint _pad0; vec2 b; };\nvoid main() {}\n";

Strings fix_command() { return {"lint", "--fix", "--no-cache", "--enable", "implicit-padding"}; }

#ifndef _WIN32
auto identity_of(const std::string& path) {
  struct stat status{};
  REQUIRE(stat(path.c_str(), &status) == 0);
  return std::tuple{status.st_ino, status.st_nlink, status.st_uid, status.st_gid, status.st_mode};
}
#endif

}  // namespace

#ifndef _WIN32
TEST_CASE("lint --fix keeps hard links, symbolic links, the owner and the mode") {
  const Project project{{"a.comp", with_hole}};
  const std::string path = project.folder().path("a.comp");
  fs::create_hard_link(path, project.folder().path("hard.comp"));
  make_symlink("a.comp", project.folder().path("soft.comp"));
  fs::permissions(path, fs::perms::owner_all | fs::perms::group_read);
  // Only root can give a file away.
  if (geteuid() == 0) REQUIRE(chown(path.c_str(), 1234, 5678) == 0);
  const auto before = identity_of(path);

  const Outcome outcome = project.run(fix_command());
  INFO(outcome.error);
  CHECK(outcome.status == 0);
  for (const char* name : {"a.comp", "hard.comp", "soft.comp"})
    CHECK(read_file(project.folder().path(name)) == without_hole);
  CHECK(identity_of(path) == before);
  CHECK(fs::is_symlink(project.folder().path("soft.comp")));
  CHECK(std::distance(fs::directory_iterator{project.folder().path()}, {}) == 3);
}
#endif

TEST_CASE("lint --fix checks the shaders that include a header under another of its names") {
  const std::string header = "struct S { float a; vec2 b; };\nlayout(binding = 0) uniform B { S s; };\n";
  const auto including = [](std::string_view name, std::string_view body) {
    return fmt::format(
        "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"{}\"\n"
        "void main() {{ {} }}",
        name, body);
  };
  for (const bool is_hard : {true, false}) {
    const Project project{{"s.h", header},
                          {"a.comp", including("s.h", "")},
                          {"b.comp", including("link.h", "S t = S(1, vec2(2));")}};
    if (is_hard) fs::create_hard_link(project.folder().path("s.h"), project.folder().path("link.h"));
    if (!is_hard) make_symlink("s.h", project.folder().path("link.h"));
    CHECK(project.run({"lint", "a.comp", "--fix", "--enable", "implicit-padding"}).error.contains("b.comp:4"));
    CHECK(read_file(project.folder().path("s.h")) == header);
  }
}

TEST_CASE("lint --fix loses nothing when a file cannot be written") {
  const std::string text = with_hole + std::string(20'000, '\n');
  const Project project{{"a.comp", text}};
  if (!is_windows) {
    Strings limited{"-c", R"(trap '' XFSZ; ulimit -f 8; exec "$0" "$@")", SHADELENS_EXECUTABLE};
    limited.append_range(fix_command());
    const Outcome too_large = run_program("/bin/sh", project.folder(), limited);
    CHECK(too_large.status == 2);
    CHECK(too_large.error.contains("cannot write"));
  }

  fs::permissions(project.folder().path("a.comp"), fs::perms::owner_read);
  CHECK(project.run(fix_command()).error.contains("read-only"));
  CHECK(read_file(project.folder().path("a.comp")) == text);
  CHECK(std::distance(fs::directory_iterator{project.folder().path()}, {}) == 1);
}

}  // namespace tests
