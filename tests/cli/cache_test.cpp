// In each, a clean run fills the cache, and a change that is easy to miss must then be reported.
#include <catch2/generators/catch_generators.hpp>
#include <filesystem>

#include "tests/dxc/real_dxc.hpp"
#include "tests/support/project.hpp"
#include "tests/support/system.hpp"

namespace tests {
namespace {

namespace fs = std::filesystem;

constexpr const char* twinned =
    "#version 450\n// shadelens: host main.cpp T\nlayout(binding = 0) uniform B { float a; float b; };\nvoid "
    "main() {}";
constexpr const char* in_order = "struct T { float a; float b; };\n";
constexpr const char* swapped = "struct T { float b; float a; };\n";

Outcome lint_with(const Project& project, Strings variables, const Strings& flags) {
  needs_libclang();
  variables.append_range(Strings{SHADELENS_EXECUTABLE, "lint", "--strict"});
  variables.append_range(flags);
  return run_program("env", project.folder(), variables);
}

void fill_cache(const Project& project, const Strings& variables = {}) {
  const Outcome first = lint_with(project, variables, {});
  INFO(first.out << first.error);
  REQUIRE(first.status == 0);
  // No compiler can start in this time.
  REQUIRE(lint_with(project, variables, {"--timeout", "0.001"}).status == 0);
}

void check_fails_as_without_cache(const Project& project, const Strings& variables = {}, Strings flags = {}) {
  const Outcome cached = lint_with(project, variables, flags);
  flags.emplace_back("--no-cache");
  CHECK(cached.status == 1);
  CHECK(cached.out == lint_with(project, variables, flags).out);
}

void rewrite_unseen(const Project& project, std::string_view name, std::string_view text) {
  const std::string path = project.folder().path(name);
  REQUIRE(fs::file_size(path) == text.size());
  const fs::file_time_type time = fs::last_write_time(path);
  write_file(path, text);
  fs::last_write_time(path, time);
}

void point(const Project& project, std::string_view link, std::string_view target) {
  fs::remove(project.folder().path(link));
  make_symlink(target, project.folder().path(link));
}

}  // namespace

TEST_CASE("the cache sees a C++ header change with the same size and time") {
  const Project project{{"a.comp", twinned},
                        {"main.cpp", "#include <stdint.h>\n#include <vector>\n#include \"t.h\""},
                        {"t.h", in_order}};
  fill_cache(project);
  rewrite_unseen(project, "t.h", swapped);
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a compile command or its response file change with the same size and time") {
  const std::string commands =
      R"([{"directory": ".", "file": "main.cpp", "command": "c++ -DA=1 @more.rsp main.cpp"}])";
  const Project project{{"a.comp", twinned},
                        {"main.cpp", fmt::format("#if A && B\n{}#else\n{}#endif", in_order, swapped)},
                        {"more.rsp", "-DB=1"},
                        {"compile_commands.json", commands}};
  fill_cache(project);
  if (GENERATE(true, false)) {
    rewrite_unseen(project, "more.rsp", "-DB=0");
  } else {
    rewrite_unseen(project, "compile_commands.json",
                   std::string{commands}.replace(commands.find("A=1"), 3, "A=0"));
  }
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a new C++ header that shadows an include") {
  const Project project{{"a.comp", twinned},
                        {"main.cpp", "#include \"gpu/t.h\""},
                        {"first/other.h", ""},
                        {"second/gpu/t.h", in_order},
                        {"shadelens.json", R"({"host": {"flags": ["-Ifirst", "-Isecond"]}})"}};
  fill_cache(project);
  project.folder().write(GENERATE("first/gpu/t.h", "gpu/t.h"), swapped);
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a new C++ header that shadows a forced include") {
  const Project project{
      {"a.comp", twinned},
      {"main.cpp", ""},
      {"first/other.h", ""},
      {"second/t.h", in_order},
      {"shadelens.json", R"({"host": {"flags": ["-Ifirst", "-Isecond", "-include", "t.h"]}})"}};
  fill_cache(project);
  project.folder().write("first/t.h", swapped);
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a new C++ header that supplies a missing include") {
  const Project project{{"a.comp", twinned}, {"main.cpp", fmt::format("#include \"config.h\"\n{}", in_order)}};
  fill_cache(project);
  project.folder().write(GENERATE("config.h", "far/away/config.h"), "#define float double\n");
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache keeps an unknown type until a header settles it") {
  const Project project{{"a.comp", twinned},
                        {"main.cpp", "#include \"real.h\"\nstruct T { real a; real b; };"}};
  const Outcome first = lint_with(project, {}, {});
  REQUIRE(first.out.contains("unknown type name 'real'"));
  CHECK(lint_with(project, {}, {"--timeout", "0.001"}).out == first.out);
  project.folder().write(GENERATE("real.h", "far/away/REAL.h"), "using real = float;");
  CHECK(lint_with(project, {}, {}).status == 0);
}

TEST_CASE("the cache sees a library arrive in place of its stand-in, and a build file that configures it") {
  const Project project{{"a.comp", twinned},
                        {"main.cpp", "#include <glm/glm.hpp>\nstruct T { glm::vec2 a; };"},
                        {"CMakeLists.txt", ""}};
  fill_cache(project);
  if (GENERATE(true, false)) {
    project.folder().write("extern/glm/glm.hpp", "namespace glm { struct vec2 { double x, y; }; }");
  } else {
    project.folder().write(GENERATE("CMakeLists.txt", "cmake/math.cmake"),
                           "add_compile_definitions(GLM_FORCE_DEFAULT_ALIGNED_GENTYPES)");
  }
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a source begin to include a header") {
  const Project project{
      {"a.comp", std::string{twinned}.replace(std::string_view{twinned}.find("main.cpp"), 8, "t.h")},
      {"t.h", in_order},
      {"old.cpp", ""}};
  fill_cache(project);
  project.folder().write(GENERATE("old.cpp", "new.cpp"), "#define float double\n#include \"t.h\"\n");
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache keeps a Rust or C# twin, and sees it change with the same size and time") {
  const auto [name, start] = GENERATE(table<std::string, std::string>(
      {{"main.rs", "#[repr(C)] struct T { a: f32, b: "}, {"Main.cs", "struct T { float a; "}}));
  const bool is_rust = name == "main.rs";
  const Project project{
      {"a.comp", std::string{twinned}.replace(std::string_view{twinned}.find("main.cpp"), 8, name)},
      {name, start + (is_rust ? "f32 }" : "float b; }")}};
  fill_cache(project);
  rewrite_unseen(project, name, start + (is_rust ? "u32 }" : "short b; }"));
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a file appear that __has_include asks about") {
  needs_libclang();
  const std::string query =
      GENERATE("#if __has_include(\"swap.h\")", "#define NAME \"swap.h\"\n#if __has_include(NAME)",
               "#define HAS __has_include\n#if HAS(\"swap.h\")");
  const Project project{{"a.comp", twinned},
                        {"main.cpp", fmt::format("{}\n{}#else\n{}#endif", query, swapped, in_order)}};
  REQUIRE(lint_with(project, {}, {}).status == 0);
  project.folder().write("swap.h", "");
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees CPATH change, and a new header in it") {
  const Project project{{"a.comp", twinned},
                        {"main.cpp", "#include <t.h>\nstruct T { real a; real b; };"},
                        {"good/t.h", "using real = float;"},
                        {"bad/t.h", "using real = double;"}};
  const std::string variable = GENERATE("CPATH", "CPLUS_INCLUDE_PATH");
  const Strings before{
      fmt::format("{}={}:{}", variable, project.folder().path("new"), project.folder().path("good"))};
  fill_cache(project, before);
  check_fails_as_without_cache(project, {fmt::format("{}={}", variable, project.folder().path("bad"))});
  project.folder().write("new/t.h", "using real = double;");
  check_fails_as_without_cache(project, before);
}

TEST_CASE("the cache sees a shader's include lead elsewhere, even to a file that it already reads") {
  const Project project{{"a.comp",
                         "#version 450\n#include \"good.h\"\n#include \"bad.h\"\n#include \"link.h\"\n"
                         "void main() { float f = VALUE; }"},
                        {"good.h", "#undef VALUE\n#define VALUE 1.0\n"},
                        {"bad.h", "#undef VALUE\n#define VALUE vec2(1)\n"}};
  point(project, "link.h", "good.h");
  fill_cache(project);
  point(project, "link.h", "bad.h");
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees a C++ include lead elsewhere") {
  const Project project{
      {"a.comp", twinned}, {"main.cpp", "#include \"t.h\""}, {"good.h", in_order}, {"bad.h", swapped}};
  fs::last_write_time(project.folder().path("bad.h"), fs::last_write_time(project.folder().path("good.h")));
  point(project, "t.h", "good.h");
  fill_cache(project);
  point(project, "t.h", "bad.h");
  check_fails_as_without_cache(project);
}

TEST_CASE("the cache sees another DXC behind the same script") {
  needs_program("sh");
  const std::string dxc = real_dxc();
  const Project project{
      {"a.hlsl", "#ifdef OTHER\nstatic float2 f = float3(1, 2);\n#endif\n[numthreads(1, 1, 1)] void main() {}"},
      {"inner", fmt::format("exec {} \"$@\"\n", for_shell(dxc))}};
  project.folder().write("dxc", fmt::format("#!/bin/sh\n. {}\n", for_shell(project.folder().path("inner"))));
  fs::permissions(project.folder().path("dxc"), fs::perms::owner_all);
  const Strings flags{"--dxc", "./dxc", "--timeout", "120"};
  REQUIRE(lint_with(project, {}, flags).status == 0);
  project.folder().write("inner", fmt::format("exec {} -DOTHER \"$@\"\n", for_shell(dxc)));
  check_fails_as_without_cache(project, {}, flags);
}

}  // namespace tests
