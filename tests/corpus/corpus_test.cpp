// The executable behind `./dev corpus`.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <filesystem>

#include "core/backends/in_process.hpp"
#include "tests/corpus/changes.hpp"
#include "tests/corpus/compiled_code.hpp"
#include "tests/dxc/real_dxc.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

using Catch::Matchers::ContainsSubstring;

Outcome run_corpus(const Project& project, const Strings& arguments) {
  return run_program(SHADELENS_CORPUS, project.folder(), arguments);
}

Project one_glsl_shader() {
  return {{"a.comp",
           "#version 450\n#include \"scale.h\"\n"
           "layout(binding = 0) buffer Data { float scale[COUNT]; float last; } data;\n"
           "void main() { data.last = 1; }\n"},
          {"scale.h", "#define COUNT 2\n"}};
}

/// Writes a script that stands for another build, and gives its path.
std::string other_build(const Project& project, std::string_view before_running) {
  project.folder().write(
      "old", fmt::format("#!/bin/sh\n{}\nexec {} \"$@\"\n", before_running, for_shell(SHADELENS_EXECUTABLE)));
  std::filesystem::permissions(project.folder().path("old"), std::filesystem::perms::owner_all);
  return project.folder().path("old");
}

}  // namespace

TEST_CASE("the corpus tool counts clean files and finds its own typos", "[corpus]") {
  const Outcome outcome = run_corpus(one_glsl_shader(), {"--typos", "a.comp"});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out, ContainsSubstring("no error: 1 of 1") && ContainsSubstring("on its line: 1 of 1"));
}

TEST_CASE("the corpus tool tries every declared name, and counts a refusal", "[corpus]") {
  const Outcome outcome = run_corpus(one_glsl_shader(), {"--renames", "20", "a.comp"});
  CHECK(outcome.status == 0);
  // Data, scale, last and data; and main.
  CHECK_THAT(outcome.out, ContainsSubstring("renames: 5; the same code: 4; changed: 0; refused: 1"));
}

TEST_CASE("compiled code is the same under other names, but not when a name is captured", "[corpus]") {
  core::InProcessCompiler compiler;
  const auto with_local = [&compiler](std::string_view name) {
    const Project project{
        {"a.comp", fmt::format("#version 450\nlayout(binding = 0) buffer B {{ float a, b; }};\n"
                               "void main() {{ float {0} = 2.0; a = b * {0}; }}\n",
                               name)}};
    core::Workspace workspace;
    return corpus::compile_without_names(
        workspace.read(core::Path::canonical(project.folder().path("a.comp")), {}).value().front(), compiler);
  };
  const corpus::CompiledCode before = with_local("scale");
  CHECK(before.is_kept_in(with_local("factor")));
  CHECK_FALSE(before.is_kept_in(with_local("b")));
  CHECK_FALSE(before.is_kept_in(with_local("float")));
}

TEST_CASE("a shared body counts once, and a file with an error does not count", "[corpus]") {
  const std::string start = "#version 450\n#include \"shared.h\"\n";
  const Project project{{"a.comp", start + "void main() { float x = twice(1.0); }\n"},
                        {"b.comp", start + "void main() { twice(2.0); }\n"},
                        {"c.comp", start + "void main() { missing + ; }\n"},
                        {"shared.h", "float twice(float x) { return x + x; }\n"}};
  CHECK_THAT(run_corpus(project, {"a.comp", "b.comp", "c.comp"}).out,
             ContainsSubstring("glsl: 2 files that our compiler accepts\n"
                               "  bodies with no error node: 3 of 3 (100.00%)\n"
                               "  names that resolve: 5 of 5 (100.00%)\n"));
}

TEST_CASE("HLSL in which our checker finds nothing counts until DXC rejects it", "[corpus]") {
  const std::string start = "template <typename T> T same(T x) { return x; }\n";
  const std::string main = "[numthreads(1, 1, 1)] void main() { same(1); }\n";
  const Project project{
      {"good.hlsl", start + main},
      {"bad.hlsl",
       start + "template <typename T> void use(T x) {\nx.missing; }\nvoid f() { use(1); }\n" + main}};
  CHECK_THAT(run_corpus(project, {"--list-bodies", "good.hlsl", "bad.hlsl"}).out,
             ContainsSubstring("and 2 in which no error was found") &&
                 ContainsSubstring("%)\n    bad.hlsl:3: missing\n"));
  real_dxc();
  CHECK_THAT(run_corpus(project, {"--accepted-by-dxc", "good.hlsl", "bad.hlsl"}).out,
             ContainsSubstring("and 1 that DXC accepts") && ContainsSubstring("resolve: 2 of 2"));
}

TEST_CASE("a build does not differ from itself", "[corpus]") {
  const Outcome outcome =
      run_corpus(one_glsl_shader(), {"--against-build", SHADELENS_EXECUTABLE, "--names", "3", "a.comp"});
  CHECK(outcome.status == 0);
  CHECK(outcome.out == "files: 1; answers of the language server: 29; changes: 0\n");
}

TEST_CASE("the answers of another build that differ are listed", "[corpus]") {
  const Project project = one_glsl_shader();
  const std::string old = other_build(project, R"([ "$1" = inspect ] && set -- "$@" --rule std140)");
  const Outcome outcome = run_corpus(project, {"--against-build", old, "a.comp"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out,
             ContainsSubstring("a.comp: units[vulkan].resources[data].layout.members[last].offset: 32 -> 8\n"));
}

TEST_CASE("a change that only an editor would see is listed", "[corpus]") {
  const Project project = one_glsl_shader();
  const Outcome outcome =
      run_corpus(project, {"--against-build", other_build(project, R"([ "$1" = lsp ] && exit)"), "a.comp"});
  CHECK(outcome.status == 1);
  CHECK_THAT(outcome.out, ContainsSubstring(R"(a.comp: failure: "the server died or hung" -> nothing)") &&
                              ContainsSubstring("a.comp: hover(last at 4:20): nothing -> {") &&
                              !ContainsSubstring("units["));
}

TEST_CASE("a change in the editor's diagnostics is listed", "[corpus]") {
  const Project project{{"a.comp", "#version 450\nvoid main() { Q = 1; }\n"}};
  const std::string old =
      other_build(project, fmt::format(R"([ "$1" = lsp ] && {{ {} lsp | stdbuf -o0 tr Q Z; exit; }})",
                                       for_shell(SHADELENS_EXECUTABLE)));
  CHECK_THAT(run_corpus(project, {"--against-build", old, "--names", "0", "a.comp"}).out,
             ContainsSubstring("a.comp: diagnostics.") && ContainsSubstring("'Z'"));
}

TEST_CASE("a comparison of nothing fails", "[corpus]") {
  const Project project = one_glsl_shader();
  const Outcome outcome = run_corpus(project, {"--against-build", other_build(project, "exit 3"), "a.comp"});
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.error, ContainsSubstring("printed no report, and exited with 3"));
  CHECK(run_corpus(project, {"--against-dxc", "a.comp"}).status == 2);
}

TEST_CASE("changes in a list are told by what names its items", "[corpus]") {
  const auto changes = [](const char* before, const char* after) {
    return corpus::changes_between(Json::parse(before), Json::parse(after));
  };
  CHECK(changes(R"([{"name": "a", "at": 0}, {"name": "b", "at": 4}])",
                R"([{"name": "new"}, {"name": "a", "at": 0}, {"name": "b", "at": null}])") ==
        Strings{"[b].at: 4 -> null", R"([new]: nothing -> {"name":"new"})"});
  CHECK(changes("[1, 1, 2]", "[1, 2]") == Strings{"[]: 1 -> nothing"});
  CHECK(changes(R"({"x": [1, 2]})", R"({"x": [2, 1]})") == Strings{"x: the order changed"});
  CHECK(changes(R"({"x": null})", "{}") == Strings{"x: null -> nothing"});
}

TEST_CASE("the corpus tool compares a folder with DXC", "[corpus][dxc]") {
  real_dxc();
  const Project project{{"broken.hlsl", "float4 main() : SV_Target { return nothing; }"}};
  const Outcome outcome = run_corpus(project, {"--against-dxc", "--random", "2", "."});
  CHECK(outcome.status == 0);
  CHECK_THAT(outcome.out,
             ContainsSubstring("broken.hlsl on d3d12: DXC exited with 5: error: use of undeclared") &&
                 ContainsSubstring("units compared with DXC: 4 of 5"));

  // --rule makes our offsets differ from the shader's own.
  project.folder().write("a.hlsl", "cbuffer B { float a; float3 b; }\nfloat3 main() : SV_Target { return b; }");
  const Outcome other = run_corpus(project, {"--against-dxc", "--rule", "std140", "a.hlsl"});
  CHECK(other.status == 1);
  CHECK_THAT(other.out, ContainsSubstring("a.hlsl on d3d12: the offset of B.b is 16, and in DXC 4\n"));
}

}  // namespace tests
