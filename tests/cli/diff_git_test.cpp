// How `diff` comes by the old files.
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/cli/diff_repository.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

constexpr const char* one_float = "// a block\nlayout(binding = 0) uniform U {\n  float a;\n} u;\n";
constexpr const char* two_floats =
    "// a block\nlayout(binding = 0) uniform U {\n  float a;\n  float b;\n} u;\n";
constexpr const char* gains_a_float = "size 4 -> 8 under std140\n+   float b at 4\n";

std::string including(const std::string& name) { return compute_with("#include \"" + name + "\""); }

}  // namespace

TEST_CASE("diff exits with 2 and says why when it cannot do its job") {
  const Repository project{{"a.comp", compute_with("")}};
  const auto [arguments, message] = GENERATE(table<Strings, std::string>({
      {{"diff"}, "BASE is required"},
      {{"diff", "nosuch"}, "'nosuch' is not a commit of the repository"},
      {{"diff", "HEAD:a.comp"}, "'HEAD:a.comp' is not a commit"},
      {{"diff", "^HEAD"}, "'^HEAD' is not a commit"},
      {{"diff", "--", "--all"}, "'--all' is not a commit"},
      {{"diff", "HEAD", "b.comp"}, "there is no b.comp, and no shader was there at HEAD"},
      {{"diff", "HEAD", "--variant", "x"}, "there is no variant 'x'"},
      {{"diff", "HEAD", "--format", "sarif"}, "'sarif' is not a format"},
  }));
  const Outcome outcome = project.run(arguments);
  CHECK_THAT(outcome.error, ContainsSubstring(message));
  CHECK(outcome.out.empty());
  CHECK(outcome.status == 2);
}

TEST_CASE("diff needs a repository") {
  const Outcome outcome = Project{{"a.comp", compute_with("")}}.run({"diff", "HEAD"});
  CHECK_THAT(outcome.error, ContainsSubstring("is in no git repository"));
  CHECK(outcome.status == 2);
}

TEST_CASE("diff gives a line to a new, a deleted and a renamed file, whether git has been told or not") {
  const Repository project{{"a.comp", including("old.h")},
                           {"far/old.h", one_float},
                           {"gone/b.frag", "#version 450\nvoid main() { discard; }"},
                           {"c.comp", compute_with("layout(binding = 3) uniform sampler2D picture;")}};
  project.move("far/old.h", "near/new.h");
  project.edit("a.comp", "old.h", "new.h");
  project.move("c.comp", "sub/d.comp");
  project.remove("gone");
  project.write("e.vert", "#version 450\nvoid main() { gl_Position = vec4(0); }");
  if (GENERATE(false, true)) project.git({"add", "-A"});
  CHECK(project.diff() ==
        "+ e.vert is a new file\n"
        "~ c.comp was renamed to sub/d.comp\n"
        "~ far/old.h was renamed to near/new.h\n"
        "- gone/b.frag was deleted\n"
        "No byte or slot moved since HEAD\n");
  CHECK(project.check() == 0);
  CHECK_THAT(project.diff({"gone"}), StartsWith("- gone/b.frag was deleted\nNo "));

  project.write("near/new.h", two_floats);
  CHECK_THAT(project.diff(), StartsWith(std::string{"  U (near/new.h:2), in 1 shader: "} + gains_a_float));
  project.edit("sub/d.comp", "void main", "layout(binding = 4) uniform sampler s;\nvoid main");
  CHECK_THAT(project.diff({"sub"}), StartsWith("+ s (sub/d.comp:3), in 1 shader: added at set 0, binding 4"));
}

TEST_CASE("diff follows a shader that is renamed for its stage, and edited") {
  const std::string rest =
      "// A line that both versions have, which makes up most of the text of this small shader.\n"
      "layout(local_size_x = 8, local_size_y = 8, local_size_z = 1) in;\n";
  const Repository project{{"a.glsl", compute_with(rest + one_float)}};
  project.remove("a.glsl");
  project.write("a.comp", compute_with(rest + two_floats));
  CHECK_THAT(project.diff(), ContainsSubstring("a.glsl was renamed to a.comp"));
  CHECK(project.check() == 1);
}

TEST_CASE("diff does not let the old version see a header that has come to hide another") {
  const Repository project{{"fx/a.comp", including("u.h")}, {"lib/u.h", one_float}};
  project.write("fx/u.h", two_floats);
  CHECK_THAT(project.diff(), ContainsSubstring(gains_a_float) && ContainsSubstring("+ fx/u.h is a new file"));
}

TEST_CASE("diff reads the old text of Slang's modules") {
  const Repository project{
      {"shadelens.json", R"({"targets": ["vulkan"], "includePaths": ["first", "second"]})"},
      {"first/keep.txt", ""},
      {"second/data.slang", "public struct P {\n  public float a;\n}\n"},
      {"a.slang",
       "import data;\nRWStructuredBuffer<P> p;\n[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}\n"}};
  project.edit("second/data.slang", "float a;", "float a;\n  public float b;");
  CHECK_THAT(project.diff(), StartsWith("  P (second/data.slang:1), in 1 shader: size 4 -> 8"));
  project.move("second/data.slang", "first/data.slang");
  CHECK_THAT(project.diff(), ContainsSubstring("size 4 -> 8") || ContainsSubstring("unknown at HEAD"));
}

TEST_CASE("diff uses the old settings and compile commands") {
  const Repository project{{"a.comp", compute_with("layout(binding = 0) uniform U { vec4 a[N]; } u;")},
                           {"shadelens.json", R"({"defines": ["N=1"]})"}};
  const auto commands = [&project](const std::string& flags) {
    const Json command{{"directory", project.folder().path()},
                       {"file", project.folder().path("a.comp")},
                       {"command", "glslc a.comp " + flags}};
    project.write("shaders.db", Json::array({command}).dump());
  };
  project.write("shadelens.json", R"({"compileCommands": "shaders.db"})");
  commands("-DN=2");
  CHECK_THAT(project.diff(), ContainsSubstring("size 16 -> 32"));
  project.commit();
  commands("-DN=3");
  CHECK_THAT(project.diff(), ContainsSubstring("size 32 -> 48"));

  commands("@flags.rsp");
  project.write("flags.rsp", "-DN=3");
  project.commit();
  project.write("flags.rsp", "-DN=4");
  CHECK_THAT(project.diff(), ContainsSubstring("unknown at HEAD: the response file flags.rsp has changed"));
}

TEST_CASE("diff compares nothing without the settings") {
  const Repository project{
      {"a.comp", compute_with("layout(binding = 0) uniform U {\n#ifdef A\nfloat a;\n#endif\nfloat b; } u;")},
      {"shadelens.json", R"({"defines": ["A"]})"}};
  project.write("shadelens.json", R"({"defines": ["A")");
  CHECK_THAT(project.diff(),
             StartsWith("? the layouts and slots of a.comp are unknown now: the settings cannot be read"));
  CHECK(project.check() == 2);
}

TEST_CASE("diff fetches nothing into a partial clone, and says what it lacks") {
  const Repository project{{"a.comp", compute_with(one_float)}};
  project.write("a.comp", compute_with(two_floats));
  project.commit();
  project.git({"config", "uploadpack.allowFilter", "true"});
  project.git({"clone", "--no-local", "--filter=blob:none", ".", "clone"});
  const Outcome outcome = project.run_in("clone", {"diff", "HEAD^"});
  CHECK_THAT(outcome.error, ContainsSubstring("A partial clone must fetch them first"));
  CHECK(outcome.status == 2);
}

TEST_CASE("diff names the variants and targets that came or went") {
  const Repository project{{"a.comp", compute_with(one_float)},
                           {"shadelens.json", R"({"targets": ["vulkan"], "matrix": {"N": [1, 2]}})"}};
  project.write("shadelens.json", R"({"targets": ["vulkan", "opengl"], "matrix": {"N": [1]}})");
  CHECK_THAT(project.diff(), ContainsSubstring("- the variant 'N=2' was removed from a.comp\n") &&
                                 ContainsSubstring("+ the target opengl was added to a.comp\n"));
}

TEST_CASE("diff gives both versions the files that git does not have, and follows their includes") {
  const ScratchFolder outside;
  outside.write("sdk.h", "#include \"made.h\"\n");
  const Repository project{{".gitignore", "out/\n"},
                           {"out/made.h", "#include \"../u.h\"\n"},
                           {"u.h", one_float},
                           {"a.comp", including("sdk.h")}};
  project.write("u.h", two_floats);
  CHECK_THAT(project.diff({"-I", outside.path(), "-I", "out"}), ContainsSubstring(gains_a_float));
}

TEST_CASE("diff finds a header that a macro names, and one that is named alone") {
  const Repository project{{"u.inc", one_float},
                           {"a.hlsl", "#include NAME\n[numthreads(1, 1, 1)] void main() {}"},
                           {"c.inc", "cbuffer C : register(b0) { float a; };"},
                           {"n.h", "#define N 1\n"},
                           {"part.glsl", "layout(binding = 0) uniform V { vec4 a[N]; } v;"},
                           {"b.comp", compute_with("#include \"n.h\"\n#include \"part.glsl\"")}};
  project.edit("c.inc", "float a;", "float2 a;");
  project.edit("n.h", "1", "2");
  CHECK_THAT(project.diff({"a.hlsl", "-D", "NAME=\"c.inc\""}), ContainsSubstring("float2 a at 0: was float a"));
  CHECK_THAT(project.diff({"part.glsl"}), ContainsSubstring("size 16 -> 32"));
}

TEST_CASE("diff compiles no shader whose inputs are as they were") {
  const Repository project{{"a.comp", including("u.h")}, {"u.h", one_float}, {"b.comp", compute_with("")}};
  project.write("d.comp", compute_with("#if 0\n#include NAME\n#endif"));
  project.commit();
  project.write("main.cpp", "int main() {}");
  project.edit("u.h", "a block", "the block");
  const auto compiles = [&project] {
    CHECK(project.diff({"--cache-dir", ".cache/diff"}).empty());
    return std::ranges::count_if(
        std::filesystem::recursive_directory_iterator{project.folder().path(".cache/diff")},
        [](const auto& entry) { return entry.is_regular_file() && entry.file_size() > 0; });
  };
  CHECK(compiles() == 0);
  project.edit("b.comp", "main() {}", "main() { int i; }");
  CHECK(compiles() == 2);
}

TEST_CASE("diff works from a subfolder, on the paths that it is given") {
  const Repository project{
      {"x/a.comp", including("../u.h")}, {"y/b.comp", including("../u.h")}, {"u.h", one_float}};
  project.write("u.h", two_floats);
  CHECK_THAT(project.run_in("x", {"diff", "HEAD", "--format", "markdown"}).out,
             ContainsSubstring("U (u.h:2), in 1 shader"));
  CHECK_THAT(project.run_in("x", {"diff", "HEAD", ".", "../y/b.comp"}).out, ContainsSubstring("in 2 shaders"));
  const ScratchFolder elsewhere;
  CHECK_THAT(shadelens(elsewhere, {"diff", "HEAD", project.folder().path("y")}).out,
             ContainsSubstring(gains_a_float));
}

TEST_CASE("diff reads a submodule at the commit that BASE records") {
  const Repository project{{"a.comp", including("lib/u.h")}};
  project.write("lib/u.h", one_float);
  project.write("lib/b.comp", including("u.h"));
  project.create("lib");
  project.commit();
  project.write("lib/u.h", two_floats);
  CHECK_THAT(project.diff(), ContainsSubstring(std::string{"in 2 shaders: "} + gains_a_float));
  project.commit("lib");
  CHECK_THAT(project.diff({"lib"}), ContainsSubstring(std::string{"in 1 shader: "} + gains_a_float));

  project.remove("lib/.git");
  project.create("lib");
  CHECK_THAT(project.diff(), ContainsSubstring("unknown at HEAD: the submodule lib lacks the commit"));
}

TEST_CASE("diff follows a symbolic link, and does not trust one that has been turned") {
  const Repository project{{"a.comp", including("link.h")}, {"one.h", one_float}, {"two.h", two_floats}};
  make_symlink("one.h", project.folder().path("link.h"));
  project.commit();
  project.write("one.h", two_floats);
  CHECK_THAT(project.diff(), ContainsSubstring(gains_a_float));
  project.remove("link.h");
  make_symlink("two.h", project.folder().path("link.h"));
  CHECK_THAT(project.diff(), ContainsSubstring("unknown at HEAD: link.h was a symbolic link to one.h"));
}

TEST_CASE("diff does not take what a sparse checkout leaves out for deleted") {
  const Repository project{{"a.comp", compute_with("")}, {"far/b.comp", compute_with(one_float)}};
  project.git({"update-index", "--skip-worktree", "far/b.comp"});
  project.remove("far");
  CHECK(project.diff().empty());
}

TEST_CASE("diff reads a file from Git LFS's store, or says that it is not there") {
  const std::string id = "abcd" + std::string(60, '0');
  const Repository project{
      {"a.comp", including("u.h")},
      {"u.h", "version https://git-lfs.github.com/spec/v1\noid sha256:" + id + "\nsize 58\n"}};
  project.write("u.h", two_floats);
  CHECK_THAT(project.diff(), ContainsSubstring("unknown at HEAD: the old u.h is in Git LFS"));
  project.write(".git/lfs/objects/ab/cd/" + id, one_float);
  CHECK_THAT(project.diff(), ContainsSubstring(gains_a_float));
}

TEST_CASE("diff leaves the index alone, and runs no program that the repository names") {
  const Repository project{
      {"a.comp", including("u.h")}, {"u.h", one_float}, {".gitattributes", "* filter=f diff=f\n"}};
  for (const char* key : {"filter.f.clean", "filter.f.smudge", "diff.f.textconv", "core.fsmonitor"})
    project.git({"config", key, "touch ran; cat"});
  project.write("a.comp", including("u.h"));
  project.write("u.h", two_floats);
  const std::string index = read_file(project.folder().path(".git/index"));
  CHECK_THAT(project.diff(), ContainsSubstring(gains_a_float));
  CHECK(read_file(project.folder().path(".git/index")) == index);
  CHECK(read_file(project.folder().path("u.h")) == two_floats);
  CHECK_FALSE(std::filesystem::exists(project.folder().path("ran")));
}

}  // namespace tests
