#include "tests/support/processes.hpp"

#include <fcntl.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <fmt/format.h>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <thread>

namespace tests {
namespace {

struct Status {
  int id = 0;
  std::string name;
  char state = 'Z';
  int parent = 0;
};

Status status_in(const std::filesystem::path& folder) {
  Status status;
  std::ifstream{folder / "stat"} >> status.id >> status.name >> status.state >> status.parent;
  return status;
}

/// A signal reaches them one by one.
bool all_threads_are(int process, char state) {
  std::error_code is_gone;
  std::filesystem::directory_iterator thread{fmt::format("/proc/{}/task", process), is_gone};
  for (; !is_gone && thread != std::default_sentinel; thread.increment(is_gone)) {
    if (status_in(thread->path()).state != state) return false;
  }
  return true;
}

}  // namespace

std::vector<int> children_of(int process) {
  std::vector<int> children;
  for (const auto& entry : std::filesystem::directory_iterator{"/proc"}) {
    if (const Status status = status_in(entry.path()); status.parent == process) children.push_back(status.id);
  }
  return children;
}

bool is_running(int process) { return !all_threads_are(process, 'Z'); }

void stop(int process) {
  kill(process, SIGSTOP);
  while (!all_threads_are(process, 'T') && is_running(process)) std::this_thread::yield();
}

void resume(int process) { kill(process, SIGCONT); }

void kill_process(int process) { kill(process, SIGKILL); }

bool has_unread_input(int process) {
  const int pipe = open(fmt::format("/proc/{}/fd/0", process).c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  int bytes = 0;
  ioctl(pipe, FIONREAD, &bytes);
  close(pipe);
  return bytes > 0;
}

double resident_megabytes(int process) {
  double mapped_pages = 0;
  double resident_pages = 0;
  std::ifstream{fmt::format("/proc/{}/statm", process)} >> mapped_pages >> resident_pages;
  return resident_pages * getpagesize() / (1U << 20U);
}

}  // namespace tests
