#pragma once

#include <algorithm>
#include <deque>
#include <functional>
#include <stop_token>
#include <utility>

#include "protocol/event_loop.hpp"
#include "server/lsp/task_thread.hpp"

namespace server {

/// The keys for which some slow work is due, taken one at a time on a thread of its own. A job is made only
/// when its turn comes, so it starts from the newest text, and any number of changes meanwhile cost one run.
/// For use on the event loop's thread.
template <class Key>
class Backlog {
 public:
  /// It runs on the other thread, and what it returns on the loop's. Either may be empty.
  using Job = std::function<protocol::EventLoop::Task(const std::stop_token&)>;

  Backlog(protocol::EventLoop& loop, std::function<Job(const Key&)> job_for)
      : loop_(&loop), job_for_(std::move(job_for)) {}
  Backlog(const Backlog&) = delete;
  Backlog& operator=(const Backlog&) = delete;
  ~Backlog() { stop_.request_stop(); }

  void add(const Key& key) {
    if (!std::ranges::contains(due_, key)) due_.push_back(key);
    if (!std::exchange(is_busy_, true)) loop_->post([this] { start_next(); });
  }
  /// Frees it on the other thread.
  void discard(auto value) {
    thread_.post([value = std::move(value)] {});
  }
  [[nodiscard]] bool is_busy() const { return is_busy_; }

 private:
  void start_next() {
    Job job;
    for (; !job && !due_.empty(); due_.pop_front()) job = job_for_(due_.front());
    is_busy_ = job != nullptr;
    if (!job) return;
    thread_.post([this, job = std::move(job)] {
      loop_->post([this, finish = job(stop_.get_token())] {
        if (finish) finish();
        start_next();
      });
    });
  }

  protocol::EventLoop* loop_;
  std::function<Job(const Key&)> job_for_;
  std::deque<Key> due_;
  bool is_busy_ = false;
  std::stop_source stop_;
  TaskThread thread_;
};

}  // namespace server
