#include "server/lsp/compile_lane.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <memory>

namespace server {
namespace {

/// Longer than the first compile of a large shader, so that a second worker is rare.
constexpr std::chrono::seconds stuck_after{3};

}  // namespace

CompileLane::CompileLane(Timeout timeout)
    : threads_{std::jthread{[this, timeout](const std::stop_token& stop) { work(stop, timeout); }},
               std::jthread{[this, timeout](const std::stop_token& stop) { stand_in(stop, timeout); }}} {}

void CompileLane::submit(const std::string& key, Job job) {
  const Lock lock{mutex_};
  std::erase_if(waiting_, [&key](const auto& entry) { return entry.first == key; });
  if (!job) return;
  waiting_.emplace_back(key, std::move(job));
  changed_.notify_all();
}

core::CompileResult CompileLane::compile(const core::CompileRequest& request, const std::stop_token& stop) {
  const auto answer = std::make_shared<std::optional<core::CompileResult>>();
  submit(fmt::format("{}", static_cast<const void*>(answer.get())), [=, this](core::Compiler& compiler) {
    core::CompileResult result = compiler.compile(request);
    const Lock lock{mutex_};
    *answer = std::move(result);
    changed_.notify_all();
  });
  Lock lock{mutex_};
  changed_.wait(lock, stop, [&answer] { return answer->has_value(); });
  return std::move(*answer).value_or(core::CompileResult{});
}

bool CompileLane::is_held_up(const std::string& key) {
  const Lock lock{mutex_};
  const auto own = std::ranges::find(waiting_, key, [](const auto& entry) -> auto& { return entry.first; });
  return own != waiting_.end() && (own != waiting_.begin() || (running_ && running_->key != key));
}

void CompileLane::work(const std::stop_token& stop, Timeout timeout) {
  WorkerCompiler compiler{timeout, stop};
  Lock lock{mutex_};
  while (changed_.wait(lock, stop, [this] { return !waiting_.empty(); }) && !stop.stop_requested()) {
    running_ = {waiting_.front().first, std::chrono::steady_clock::now()};
    if (waiting_.size() > 1) changed_.notify_all();
    run_next(lock, compiler);
    running_.reset();
    changed_.notify_all();
  }
}

void CompileLane::stand_in(const std::stop_token& stop, Timeout timeout) {
  Lock lock{mutex_};
  while (changed_.wait(lock, stop, [this] { return running_ && !waiting_.empty(); }) &&
         !stop.stop_requested()) {
    const auto since = running_->since;
    const auto has_moved_on = [&] { return !running_ || running_->since != since; };
    if (changed_.wait_until(lock, stop, since + stuck_after, has_moved_on)) continue;
    WorkerCompiler compiler{timeout, stop};
    while (changed_.wait(lock, stop, [&] { return has_moved_on() || !waiting_.empty(); }) && !has_moved_on() &&
           !stop.stop_requested())
      run_next(lock, compiler);
  }
}

void CompileLane::run_next(Lock& lock, core::Compiler& compiler) {
  Job job = std::move(waiting_.front().second);
  waiting_.pop_front();
  lock.unlock();
  std::exchange(job, nullptr)(compiler);
  lock.lock();
}

}  // namespace server
