#pragma once

#include <array>
#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "server/workers/worker_compiler.hpp"

namespace server {

/// A thread and a worker for one compiler. A job starts as soon as the worker is free, and one that has not
/// started yet is replaced by a newer one with the same key. While the worker is stuck on one job, a second
/// takes the others.
class CompileLane {
 public:
  using Job = std::function<void(core::Compiler&)>;

  explicit CompileLane(Timeout timeout);

  /// Safe on any thread. An empty job only withdraws the one that is waiting.
  void submit(const std::string& key, Job job);
  /// For another thread, which waits its turn. Once `stop` is requested, the result is empty.
  core::CompileResult compile(const core::CompileRequest& request, const std::stop_token& stop);
  /// Whether the job with this key has yet to start, and one with another key comes first.
  [[nodiscard]] bool is_held_up(const std::string& key);

 private:
  using Lock = std::unique_lock<std::mutex>;
  struct Running {
    std::string key;
    std::chrono::steady_clock::time_point since;
  };

  void work(const std::stop_token& stop, Timeout timeout);
  void stand_in(const std::stop_token& stop, Timeout timeout);
  void run_next(Lock& lock, core::Compiler& compiler);

  std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<std::pair<std::string, Job>> waiting_;
  std::optional<Running> running_;       // on the first worker
  std::array<std::jthread, 2> threads_;  // last, so that they stop before the rest is destroyed
};

}  // namespace server
