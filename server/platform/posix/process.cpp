#include "server/platform/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>

#include "server/platform/posix/beyond_posix.hpp"

namespace server::platform {

static std::string signal_text(int status) {
  return fmt::format("signal {} ({})", WTERMSIG(status), strsignal(WTERMSIG(status)));
}

core::Result<Child> spawn(const core::Path& executable, const std::vector<std::string>& arguments,
                          const std::vector<std::string>& changes) {
  std::array<int, 2> to_child{-1, -1};
  std::array<int, 2> from_child{-1, -1};
  int error = pipe2(to_child.data(), O_CLOEXEC) == 0 && pipe2(from_child.data(), O_CLOEXEC) == 0 ? 0 : errno;

  std::vector<std::string> words{"shadelens"};
  words.append_range(arguments);
  std::vector<char*> argv;
  argv.reserve(words.size() + 1);
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  std::vector<std::string> added =
      executable == this_executable() ? worker_variables() : std::vector<std::string>{};
  for (const std::string& change : changes) {
    if (change.contains('=')) added.push_back(change);
  }
  std::vector<char*> variables;
  for (std::string& variable : added) variables.push_back(variable.data());
  for (char** variable = environ; *variable != nullptr; ++variable) {
    const std::string_view name{*variable, std::strcspn(*variable, "=")};
    if (!std::ranges::contains(changes, name)) variables.push_back(*variable);
  }
  variables.push_back(nullptr);

  pid_t id = 0;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, to_child[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, from_child[1], STDOUT_FILENO);
  if (error == 0)
    error = posix_spawn(&id, executable.text().c_str(), &actions, nullptr, argv.data(), variables.data());
  posix_spawn_file_actions_destroy(&actions);

  close(to_child[0]);
  close(from_child[1]);
  if (error == 0) return Child{.id = id, .its_output = from_child[0], .its_input = to_child[1]};
  close(to_child[1]);
  close(from_child[0]);
  return core::fail("cannot start a process: {}", std::generic_category().message(error));
}

bool has_ended(const Child& child) {
  siginfo_t info{};
  return waitid(P_PID, static_cast<id_t>(child.id), &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

Ending finish(const Child& child) {
  kill(child.id, SIGKILL);
  int status = 0;
  waitpid(child.id, &status, 0);
  if (WIFSIGNALED(status)) return {.description = signal_text(status)};
  return {.description = fmt::format("exit status {}", WEXITSTATUS(status)),
          .is_success = WEXITSTATUS(status) == 0};
}

bool process_exists(int id) { return kill(id, 0) == 0 || errno != ESRCH; }

core::Result<int> run_to_end(const core::Path& executable, const std::vector<std::string>& arguments,
                             const core::Path& folder, const char* output, const char* errors) {
  std::vector<std::string> words{executable.text()};
  words.append_range(arguments);
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);

  // posix_spawn cannot tie a child's life to ours.
  const pid_t parent = getpid();
  const pid_t id = fork();
  if (id == 0) {
    constexpr int to_write = O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC;
    const bool is_ready = end_with_parent() && getppid() == parent && chdir(folder.text().c_str()) == 0 &&
                          dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO) >= 0 &&
                          dup2(open(output, to_write, 0600), STDOUT_FILENO) >= 0 &&
                          dup2(open(errors, to_write, 0600), STDERR_FILENO) >= 0;
    if (is_ready) execv(executable.text().c_str(), argv.data());
    _exit(127);
  }
  int status = 0;
  if (id < 0 || waitpid(id, &status, 0) < 0) return core::fail("{}", std::generic_category().message(errno));
  if (WIFSIGNALED(status)) return core::fail("{}", signal_text(status));
  return WEXITSTATUS(status);
}

void confine_worker(std::size_t memory_bytes) {
  set_process_name("shadelens");  // else it is listed as "exe"
  // For a worker that is stopped. The thread that starts one outlives it.
  end_with_parent();
  const rlimit memory{memory_bytes, memory_bytes};
  const rlimit none{0, 0};
  setrlimit(RLIMIT_DATA, &memory);
  setrlimit(RLIMIT_CORE, &none);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  dup2(nowhere, STDOUT_FILENO);
  dup2(nowhere, STDERR_FILENO);
}

}  // namespace server::platform
