// The compilers that the layouts of twins are held against.
#pragma once

#include <fmt/format.h>
#include <cstdlib>

#include "server/platform/environment.hpp"
#include "tests/support/command.hpp"
#include "tests/support/system.hpp"

namespace tests {

inline void needs_host_compiler(const std::string& name) {
  needs_program(name);
  if (server::platform::find_program(name)) return;
  const std::string why = fmt::format("there is no {} on PATH: ./dev test installs one", name);
  if (server::platform::variable("CI")) FAIL(why);
  SKIP(why);
}

/// The test ends unless the shell's `command` succeeds.
inline std::string output_of(const ScratchFolder& folder, std::string_view command) {
  const std::string line = fmt::format("cd {} && {} >output 2>errors", for_shell(folder.path()), command);
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): the words are our own
  INFO(read_file(folder.path("errors")).substr(0, 2000));
  REQUIRE(status == 0);
  return read_file(folder.path("output"));
}

inline void check_with_rustc(const ScratchFolder& folder, std::string_view arguments) {
  output_of(folder, fmt::format("rustc --edition=2021 --crate-type=lib --emit=metadata {}", arguments));
}

inline std::string run_csharp(const ScratchFolder& folder, std::string_view arguments) {
  return output_of(folder, fmt::format("{} {}", for_shell(SHADELENS_ROOT "/tests/host/csharp.sh"), arguments));
}

}  // namespace tests
