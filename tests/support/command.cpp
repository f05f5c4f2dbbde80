#include "tests/support/command.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <format>

namespace tests {
namespace {

std::string for_shell(std::string_view word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return quoted + "'";
}

}  // namespace

Outcome shadelens(const ScratchFolder& folder, const std::vector<std::string>& arguments) {
  const ScratchFolder streams;
  std::string line = std::format("cd {} && XDG_CACHE_HOME={} {}", for_shell(folder.path()),
                                 for_shell(folder.path(".cache")), for_shell(SHADELENS_EXECUTABLE));
  for (const std::string& argument : arguments) line += " " + for_shell(argument);
  line += std::format(" >{} 2>{}", for_shell(streams.path("out")), for_shell(streams.path("error")));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): every word is quoted
  return {WEXITSTATUS(status), read_file(streams.path("out")), read_file(streams.path("error"))};
}

}  // namespace tests
