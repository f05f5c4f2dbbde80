#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <catch2/generators/catch_generators.hpp>

#include "server/platform/process.hpp"
#include "tests/support/project.hpp"

namespace tests {
namespace {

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
  close(child->its_output);
  close(child->its_input);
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

}  // namespace tests
