#include "server/cli/checker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>
#include <future>

#include "core/rules/need_of_proof.hpp"
#include "core/workspace/workspace.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {

namespace {

/// Leaves out the compiles that only prove use, which cost many times all the rest.
struct WithoutProofs final : core::Compiler {
  explicit WithoutProofs(core::Compiler& inner) : compiler(&inner) {}

  core::CompileResult compile(const core::CompileRequest& request) override {
    has_left_out |= request.only_proves_use;
    return request.only_proves_use ? core::CompileResult{} : compiler->compile(request);
  }

  core::Compiler* compiler;
  bool has_left_out = false;
};

/// A worker sees the old text of the files that the reader came to, and the disk for all others. Slang looks
/// for modules by itself, so it may come to one that is new.
struct PastGuard final : core::Compiler {
  PastGuard(core::Compiler& inner, const core::FileStore& store) : compiler(&inner), files(&store) {}

  core::CompileResult compile(const core::CompileRequest& request) override {
    core::CompileResult result = compiler->compile(request);
    for (const core::Path& path : result.files_read) {
      if (files->overlays().contains(path) && !std::ranges::contains(request.sources, path)) stray = path;
    }
    return result;
  }

  core::Compiler* compiler;
  const core::FileStore* files;
  core::Path stray;
};

bool has_slot_that_rests_on_use(std::span<const core::ShaderFacts> shaders) {
  return std::ranges::any_of(shaders, [](const core::ShaderFacts& shader) {
    return std::ranges::any_of(shader.resources, [](const core::Resource& resource) {
      return resource.slot.automatic && !resource.slot.index && resource.used != false;
    });
  });
}

}  // namespace

struct CheckerPool::Checker {
  Checker(const Arguments& arguments, const std::optional<CacheFolder>& cache)
      : user(arguments.user), worker(arguments.compile_timeout), compiler(worker, cache, workspace.files()) {
    workspace.files().set_overlays(arguments.overlays);
  }

  JobResult check(const Job& job, Purpose purpose) {
    user.variant = job.variant;
    PastGuard guard{compiler, workspace.files()};
    JobResult shaders = check_with(guard, job.path, purpose);
    if (guard.stray.empty()) return shaders;
    return core::fail("its compiler cannot be kept from reading {}, which has changed since", guard.stray);
  }

  JobResult check_with(core::Compiler& full, const core::Path& path, Purpose purpose) {
    if (purpose != Purpose::facts) {
      const auto needs_proof =
          purpose == Purpose::findings ? core::rules::needs_proof_of_use : has_slot_that_rests_on_use;
      WithoutProofs quick{full};
      JobResult shaders = workspace.check(path, user, quick);
      if (!shaders || !quick.has_left_out || !needs_proof(*shaders)) return shaders;
    }
    return workspace.check(path, user, full);
  }

  boost::asio::thread_pool thread{1};  // a worker ends with the thread that started it
  core::UserSettings user;
  core::Workspace workspace;
  WorkerCompiler worker;
  CachingCompiler compiler;
};

CheckerPool::CheckerPool(const Arguments& arguments, Purpose purpose)
    : arguments_(&arguments),
      purpose_(arguments.command == Command::diff ? Purpose::layouts : purpose),
      cache_(arguments.uses_cache ? CacheFolder::open(arguments.cache_folder) : std::nullopt) {}

CheckerPool::~CheckerPool() = default;

void CheckerPool::for_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  share_out(count, [&work](Checker&, std::size_t index) { work(index); });
}

std::vector<JobResult> CheckerPool::check(std::span<const Job> jobs, const std::function<void()>& on_done) {
  std::vector<JobResult> results(jobs.size());
  share_out(jobs.size(), [&](Checker& checker, std::size_t index) {
    results[index] = checker.check(jobs[index], purpose_);
    on_done();
  });
  return results;
}

std::vector<JobResult> CheckerPool::check_fully(std::span<const Job> jobs) {
  std::vector<JobResult> results(jobs.size());
  share_out(jobs.size(), [&](Checker& checker, std::size_t index) {
    results[index] = checker.check(jobs[index], Purpose::facts);
  });
  return results;
}

void CheckerPool::share_out(std::size_t count, const std::function<void(Checker&, std::size_t)>& work) {
  while (checkers_.size() < std::min(thread_count(*arguments_), count))
    checkers_.push_back(std::make_unique<Checker>(*arguments_, cache_));
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> shares;
  for (const std::unique_ptr<Checker>& checker : checkers_) {
    std::packaged_task<void()> share{[&] {
      for (std::size_t index = next++; index < count; index = next++) work(*checker, index);
    }};
    shares.push_back(share.get_future());
    boost::asio::post(checker->thread, [share = std::move(share)]() mutable { share(); });
  }
  // All must have ended before one of them throws.
  for (const std::future<void>& share : shares) share.wait();
  for (std::future<void>& share : shares) share.get();
}

}  // namespace server
