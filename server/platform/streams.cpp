#include "server/platform/streams.hpp"

#include <fcntl.h>
#include <unistd.h>
#include <csignal>

#include "server/platform/environment.hpp"

namespace server::platform {

Streams claim_standard_streams() {
  const Streams streams{.input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3),
                        .output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return streams;
}

void ignore_broken_pipes() { std::signal(SIGPIPE, SIG_IGN); }

bool stdout_takes_colour() { return isatty(STDOUT_FILENO) != 0 && variable("NO_COLOR").value_or("").empty(); }

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace server::platform
