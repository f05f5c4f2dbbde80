#include "server/cli/checker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <future>

#include "core/workspace/workspace.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

struct CheckerPool::Checker {
  Checker(const Arguments& arguments, const std::optional<CacheFolder>& cache)
      : user(arguments.user), worker(arguments.compile_timeout), compiler(worker, cache, workspace.files()) {}

  JobResult check(const Job& job) {
    user.variant = job.variant;
    return workspace.check(job.path, user, compiler);
  }

  boost::asio::thread_pool thread{1};  // a worker ends with the thread that started it
  core::UserSettings user;
  core::Workspace workspace;
  WorkerCompiler worker;
  CachingCompiler compiler;
};

CheckerPool::CheckerPool(const Arguments& arguments)
    : arguments_(&arguments),
      cache_(arguments.uses_cache ? CacheFolder::open(arguments.cache_folder) : std::nullopt) {}

CheckerPool::~CheckerPool() = default;

std::vector<JobResult> CheckerPool::check(std::span<const Job> jobs, const std::function<void()>& on_done) {
  while (checkers_.size() < std::min(thread_count(*arguments_), jobs.size()))
    checkers_.push_back(std::make_unique<Checker>(*arguments_, cache_));
  std::vector<JobResult> results(jobs.size());
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> shares;
  for (const std::unique_ptr<Checker>& checker : checkers_) {
    std::packaged_task<void()> share{[&] {
      for (std::size_t index = next++; index < jobs.size(); index = next++) {
        results[index] = checker->check(jobs[index]);
        on_done();
      }
    }};
    shares.push_back(share.get_future());
    boost::asio::post(checker->thread, [share = std::move(share)]() mutable { share(); });
  }
  // All must have ended before one of them throws.
  for (const std::future<void>& share : shares) share.wait();
  for (std::future<void>& share : shares) share.get();
  return results;
}

}  // namespace server
