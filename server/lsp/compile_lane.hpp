#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <thread>

#include "server/workers/worker_compiler.hpp"

namespace server {

/// A thread and a worker for one compiler. Nothing waits on a timer: a job starts as soon as the
/// worker is free, and one that has not started yet is replaced by a newer one with the same key.
class CompileLane {
 public:
  using Job = std::function<void(core::Compiler&)>;

  explicit CompileLane(Timeout timeout);

  /// Safe on any thread. An empty job only withdraws the one that is waiting.
  void submit(const std::string& key, Job job);

 private:
  void work(const std::stop_token& stop, Timeout timeout);

  std::mutex mutex_;
  std::condition_variable_any arrived_;
  std::deque<std::pair<std::string, Job>> waiting_;
  std::jthread thread_;  // last, so that it stops before the rest is destroyed
};

}  // namespace server
