// Runs with more variants than are held at once.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <catch2/generators/catch_generators.hpp>

#include <ranges>

#include "server/platform/process.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

std::string matrix_of(int variants) {
  return Json{{"N", std::vector<int>(std::from_range, std::views::iota(0, variants))}}.dump();
}

/// Of the largest of its processes.
long peak_megabytes(const Project& project, const std::string& command) {
  const auto child = server::platform::spawn(
      core::Path::verbatim("/bin/sh"),
      {"-c", fmt::format("exec {} {} -j2 {} >/dev/null", for_shell(SHADELENS_EXECUTABLE), command,
                         for_shell(project.folder().path()))});
  REQUIRE(child);
  int status = 0;
  rusage usage{};
  wait4(child->id, &status, 0, &usage);
  close(child->pipes.input);
  close(child->pipes.output);
  REQUIRE(status == 0);
  return usage.ru_maxrss / 1024;
}

}  // namespace

TEST_CASE("memory does not grow with the number of variants") {
  std::string members;
  for (int member = 0; member < 200; ++member) members += fmt::format("vec4 m{};\n", member);
  const Project project{
      {"a.comp", "#version 450\nlayout(binding = 0) buffer B {\n" + members + "};\nvoid main() { m0.x = N; }"}};
  const std::string command = GENERATE("lint --no-cache", "inspect --format json");
  const auto peak_with = [&](int variants) {
    project.folder().write("shadelens.json", fmt::format(R"({{"matrix": {}}})", matrix_of(variants)));
    return peak_megabytes(project, command);
  };
  const long few = peak_with(16);
  // The facts of 400 would take 80 MB.
  CHECK(peak_with(400) < few + 20);
}

TEST_CASE("many variants are still reported in order, linked by name, and held against their twins") {
  const Project project{
      {"a.vert", "#version 450\n#if N != 33\nlayout(location = 0) out vec2 uv;\n#endif\nvoid main() {}"},
      {"a.frag", R"(#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec2 o;
// shadelens: host t.h T
struct S { float a; float b; };
#if N == 38
layout(binding = 0) uniform B { S s; };
#endif
#if N == 39
layout(binding = 0) uniform Late { float c; };
#endif
void main() { o = uv; })"},
      {"t.h", "struct T { float b; float a; };\nstruct U { float c; };"},
      {"shadelens.json",
       fmt::format(R"({{"matrix": {}, "host": {{"pairs": {{"Late": "t.h U"}}}}}})", matrix_of(40))}};
  Strings found;
  for (const Json& finding : project.lint({"-j1"}))
    found.push_back(finding.value("rule", "") + " " + finding.at("variants").dump());
  CHECK(found == Strings{R"(stage-mismatch ["N=33"])", R"(host-mismatch ["N=38"])"});

  const Json units = project.inspect({"-j1", "a.vert"});
  REQUIRE(units.size() == 40);
  for (std::size_t at = 0; at < units.size(); ++at) CHECK(units[at]["variant"] == fmt::format("N={}", at));
}

}  // namespace tests
