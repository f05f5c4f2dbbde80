#include "tests/support/command.hpp"

#include <sys/wait.h>

#include <fmt/format.h>
#include <cstdlib>

namespace tests {

Outcome run_program(const std::string& executable, const ScratchFolder& folder,
                    const std::vector<std::string>& arguments) {
  const ScratchFolder streams;
  std::string line = fmt::format("cd {} && XDG_CACHE_HOME={} {}", for_shell(folder.path()),
                                 for_shell(folder.path(".cache")), for_shell(executable));
  for (const std::string& argument : arguments) line += " " + for_shell(argument);
  line += fmt::format(" >{} 2>{}", for_shell(streams.path("out")), for_shell(streams.path("error")));
  const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): every word is quoted
  return {WEXITSTATUS(status), read_file(streams.path("out")), read_file(streams.path("error"))};
}

}  // namespace tests
