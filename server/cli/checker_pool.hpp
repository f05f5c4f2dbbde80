#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/facts.hpp"
#include "server/cli/arguments.hpp"
#include "server/cli/compile_cache.hpp"

namespace server {

/// One variant of one file, so that a file with a thousand still uses every core.
struct Job {
  core::Path path;
  std::string variant;
  auto operator<=>(const Job&) const = default;
};

/// One for each target.
using JobResult = core::Result<std::vector<core::ShaderFacts>>;

/// The threads of a run, each with a workspace and a worker that stay warm from one call to the next.
class CheckerPool {
 public:
  /// Findings seldom need all the facts, and nor do layouts and slots, which are all that `diff` ever asks for.
  enum class Purpose : std::uint8_t { facts, findings, layouts };

  CheckerPool(const Arguments& arguments, Purpose purpose);
  CheckerPool(const CheckerPool&) = delete;
  CheckerPool& operator=(const CheckerPool&) = delete;
  ~CheckerPool();

  /// Calls `work` with each number below `count`, on these threads, and blocks.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& work);
  /// Blocks. `on_done` is called after each job, on any thread.
  std::vector<JobResult> check(std::span<const Job> jobs, const std::function<void()>& on_done = [] {});

  /// As `check`, with all the facts whatever the purpose.
  std::vector<JobResult> check_fully(std::span<const Job> jobs);

  [[nodiscard]] const std::optional<CacheFolder>& cache() const { return cache_; }

 private:
  struct Checker;

  void share_out(std::size_t count, const std::function<void(Checker&, std::size_t)>& work);

  const Arguments* arguments_;
  Purpose purpose_;
  std::optional<CacheFolder> cache_;
  std::vector<std::unique_ptr<Checker>> checkers_;
};

}  // namespace server
