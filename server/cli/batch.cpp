#include "server/cli/batch.hpp"

#include <algorithm>
#include <atomic>
#include <ranges>
#include <set>
#include <thread>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "server/cli/boundaries.hpp"
#include "server/cli/compile_cache.hpp"
#include "server/cli/file_selection.hpp"
#include "server/cli/progress.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {
namespace {

/// One variant of one file, so that a file with a thousand still uses every core.
struct Job {
  std::string path;
  std::string variant;
  core::Result<std::vector<core::ShaderFacts>> result;
};

core::Result<std::vector<Job>> jobs_for(const std::vector<std::string>& files, const Arguments& arguments,
                                        core::Workspace& workspace) {
  const std::string& wanted = arguments.user.variant;
  std::vector<Job> jobs;
  std::set<std::string> known;
  for (const std::string& path : files) {
    const core::Variants variants = workspace.configuration_of(path, arguments.user).variants;
    if (variants->empty()) jobs.push_back({path, wanted});
    for (const core::Variant& variant : *variants) {
      known.insert(variant.name);
      if (wanted.empty() || wanted == variant.name) jobs.push_back({path, variant.name});
    }
  }
  if (!wanted.empty() && known.empty())
    return core::fail("there is no variant '{}': the settings give these files none", wanted);
  if (!wanted.empty() && !known.contains(wanted))
    return core::fail(
        "{}", core::not_one_of(wanted, "a variant", std::vector<std::string_view>{std::from_range, known}));

  std::vector<Job> share;
  for (std::size_t at = arguments.shard.index - 1; at < jobs.size(); at += arguments.shard.count)
    share.push_back(std::move(jobs[at]));
  return share;
}

void run(std::vector<Job>& jobs, const Arguments& arguments) {
  const std::optional<CacheFolder> cache =
      arguments.uses_cache ? CacheFolder::open(arguments.cache_folder) : std::nullopt;
  Progress progress{jobs.size()};
  std::atomic<std::size_t> next = 0;
  const auto work = [&] {
    core::Workspace workspace;
    WorkerCompiler worker{arguments.compile_timeout};
    CachingCompiler compiler{worker, cache, workspace.files()};
    core::UserSettings user = arguments.user;
    for (std::size_t index = next++; index < jobs.size(); index = next++) {
      user.variant = jobs[index].variant;
      jobs[index].result = workspace.check(jobs[index].path, user, compiler);
      progress.advance();
    }
  };
  const std::size_t threads = thread_count(arguments);
  std::vector<std::jthread> helpers;
  while (helpers.size() + 1 < std::min(threads, jobs.size())) helpers.emplace_back(work);
  work();
}

/// Other stages of the run's pipelines, whole. What is wrong with them alone is not this run's to report.
std::vector<core::ShaderFacts> check_neighbours(Arguments arguments, core::Workspace& workspace,
                                                const std::vector<std::string>& files) {
  arguments.shard = {};
  arguments.user.variant.clear();
  std::vector<Job> jobs = jobs_for(files, arguments, workspace).value_or(std::vector<Job>{});
  run(jobs, arguments);
  std::vector<core::ShaderFacts> shaders;
  for (Job& job : jobs) {
    if (job.result) shaders.append_range(*job.result | std::views::as_rvalue);
  }
  return shaders;
}

}  // namespace

Batch check_paths(const Arguments& arguments) {
  core::Workspace workspace;
  if (!arguments.user.settings_file.empty()) {
    const core::Result<core::FileRef> settings = workspace.files().load(arguments.user.settings_file);
    if (!settings) return {.errors = {settings.error().message}};
  }
  FileSelection selection = select_files(arguments, workspace);
  Batch batch{.paths = std::move(selection.names), .errors = std::move(selection.errors)};
  core::Result<std::vector<Job>> jobs = jobs_for(selection.files, arguments, workspace);
  if (!jobs) {
    batch.errors.push_back(jobs.error().message);
    return batch;
  }
  run(*jobs, arguments);

  std::set<std::string_view> checked;
  for (Job& job : *jobs) {
    if (job.result) {
      checked.insert(job.path);
      batch.shaders.append_range(*job.result | std::views::as_rvalue);
    } else {
      core::add_unique(batch.errors, job.result.error().message);
    }
  }
  batch.file_count = checked.size();
  link_pipelines(batch.shaders, selection.files, arguments,
                 std::bind_front(check_neighbours, std::cref(arguments), std::ref(workspace)));
  check_against_hosts(batch.shaders, arguments);
  return batch;
}

}  // namespace server
