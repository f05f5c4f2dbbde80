#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace server {

/// Runs tasks in order on a thread of its own. Those that have not started when it is destroyed are dropped.
class TaskThread {
 public:
  using Task = std::move_only_function<void()>;

  /// Safe on any thread.
  void post(Task task) {
    const std::scoped_lock lock{mutex_};
    waiting_.push_back(std::move(task));
    posted_.notify_one();
  }

 private:
  void work(const std::stop_token& stop) {
    std::unique_lock lock{mutex_};
    while (posted_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
      Task task = std::move(waiting_.front());
      waiting_.pop_front();
      lock.unlock();
      std::exchange(task, nullptr)();
      lock.lock();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any posted_;
  std::deque<Task> waiting_;
  std::jthread thread_{[this](const std::stop_token& stop) { work(stop); }};
};

}  // namespace server
