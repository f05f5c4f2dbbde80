#include "server/platform/streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>
#include <cerrno>
#include <csignal>

namespace server::platform {

/// After a failed call. Whoever else holds the stream may have made it one that does not block.
static bool can_try_again(int descriptor, short event) {
  pollfd wait{.fd = descriptor, .events = event};
  return errno == EINTR || (errno == EAGAIN && (poll(&wait, 1, -1) > 0 || errno == EINTR));
}

void prepare_standard_streams() { std::signal(SIGPIPE, SIG_IGN); }

Streams claim_standard_streams() {
  const int input = fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3);
  const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  const auto read_some = [input](std::span<char> buffer) -> std::size_t {
    do {
      if (const ssize_t size = read(input, buffer.data(), buffer.size()); size >= 0) return size;
    } while (can_try_again(input, POLLIN));
    return 0;
  };
  const auto write_all = [output](std::string_view bytes) {
    while (!bytes.empty()) {
      const ssize_t size = write(output, bytes.data(), bytes.size());
      if (size < 0 && !can_try_again(output, POLLOUT)) return false;
      if (size > 0) bytes.remove_prefix(size);
    }
    return true;
  };
  return {read_some, write_all};
}

bool stdout_is_terminal() { return isatty(STDOUT_FILENO) != 0; }

bool stderr_is_terminal() { return isatty(STDERR_FILENO) != 0; }

}  // namespace server::platform
