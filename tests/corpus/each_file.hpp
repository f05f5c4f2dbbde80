#pragma once

#include <atomic>
#include <future>
#include <vector>

#include "core/workspace/workspace.hpp"
#include "server/cli/arguments.hpp"
#include "server/workers/worker_compiler.hpp"

namespace corpus {

/// Calls `work(position, workspace, compiler)` for each position below `count`, on `--jobs` threads.
void for_each_file(std::size_t count, const server::Arguments& arguments, const auto& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads(thread_count(arguments));
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      core::Workspace workspace;
      server::WorkerCompiler compiler{arguments.compile_timeout};
      for (std::size_t at = next++; at < count; at = next++) work(at, workspace, compiler);
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace corpus
