#include "server/cli/batch.hpp"

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include "core/workspace/workspace.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {
namespace {

namespace fs = std::filesystem;

/// Hidden folders hold version control and caches, not shaders.
core::Result<std::vector<std::string>> shaders_under(const std::string& folder, core::Workspace& workspace) {
  std::vector<std::string> found;
  std::error_code error;
  for (fs::recursive_directory_iterator entry{folder, error};
       !error && entry != fs::recursive_directory_iterator{}; entry.increment(error)) {
    std::error_code ignored;
    if (entry->path().filename().string().starts_with('.')) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(ignored) && workspace.is_shader(entry->path())) {
      found.push_back(entry->path().lexically_normal());
    }
  }
  if (error) return core::fail("cannot list {}: {}", folder, error.message());
  if (found.empty()) return core::fail("there are no shaders in {}", folder);
  std::ranges::sort(found);
  return found;
}

std::vector<std::string> find_files(const std::vector<std::string>& paths, Batch& batch) {
  core::Workspace workspace;
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (const std::string& path : paths) {
    std::error_code ignored;
    const auto found = fs::is_directory(path, ignored) ? shaders_under(path, workspace) : std::vector{path};
    if (!found) batch.errors.push_back(found.error().message);
    for (const std::string& given : found.value_or(std::vector<std::string>{})) {
      const std::string canonical = core::canonical_path(given);
      batch.paths.remember(canonical, given);
      if (seen.insert(canonical).second) files.push_back(canonical);
    }
  }
  return files;
}

}  // namespace

Batch check_paths(const Arguments& arguments) {
  Batch batch;
  const std::vector<std::string> files =
      find_files(arguments.paths.empty() ? std::vector<std::string>{"."} : arguments.paths, batch);

  std::vector<core::Result<std::vector<core::ShaderFacts>>> results(files.size());
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    core::Workspace workspace;
    WorkerCompiler compiler{arguments.compile_timeout};
    for (std::size_t index = next++; index < files.size(); index = next++) {
      results[index] = workspace.check(files[index], arguments.settings, compiler);
    }
  };
  const std::size_t jobs = arguments.jobs != 0 ? arguments.jobs : std::thread::hardware_concurrency();
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(jobs, files.size())) helpers.emplace_back(work);
    work();
  }

  for (auto& result : results) {
    if (result) {
      ++batch.file_count;
      std::ranges::move(*result, std::back_inserter(batch.shaders));
    } else {
      batch.errors.push_back(result.error().message);
    }
  }
  return batch;
}

}  // namespace server
