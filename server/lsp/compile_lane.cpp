#include "server/lsp/compile_lane.hpp"

namespace server {

CompileLane::CompileLane(Timeout timeout)
    : thread_([this, timeout](const std::stop_token& stop) { work(stop, timeout); }) {}

void CompileLane::submit(const std::string& key, Job job) {
  const std::scoped_lock lock{mutex_};
  std::erase_if(waiting_, [&key](const auto& entry) { return entry.first == key; });
  if (job) waiting_.emplace_back(key, std::move(job));
  arrived_.notify_one();
}

void CompileLane::work(const std::stop_token& stop, Timeout timeout) {
  WorkerCompiler compiler{timeout, stop};
  std::unique_lock lock{mutex_};
  while (arrived_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    const Job job = std::move(waiting_.front().second);
    waiting_.pop_front();
    lock.unlock();
    job(compiler);
    lock.lock();
  }
}

}  // namespace server
