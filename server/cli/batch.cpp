#include "server/cli/batch.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <set>
#include <utility>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "server/cli/checker_pool.hpp"
#include "server/cli/host_checker.hpp"
#include "server/cli/idle_settings_check.hpp"
#include "server/cli/pipeline_linker.hpp"
#include "server/cli/progress.hpp"

namespace server {
namespace {

core::Result<std::vector<Job>> jobs_for(const std::vector<core::Path>& files, const Arguments& arguments,
                                        core::Workspace& workspace) {
  const std::string& wanted = arguments.user.variant;
  std::vector<Job> jobs;
  std::set<std::string> known;
  for (const core::Path& path : files) {
    const core::Variants variants = workspace.configuration_of(path, arguments.user).variants;
    if (variants->empty()) jobs.push_back({path, wanted});
    for (const core::Variant& variant : *variants) {
      known.insert(variant.name);
      if (wanted.empty() || wanted == variant.name) jobs.push_back({path, variant.name});
    }
  }
  if (!wanted.empty() && known.empty())
    return core::fail(
        R"(there is no variant '{}': the settings give these files none. Leave out --variant, or add "variants" to shadelens.json)",
        wanted);
  if (!wanted.empty() && !known.contains(wanted))
    return core::fail(
        "{}", core::not_one_of(wanted, "a variant", std::vector<std::string_view>{std::from_range, known}));

  std::vector<Job> share;
  for (std::size_t at = arguments.shard.index - 1; at < jobs.size(); at += arguments.shard.count)
    share.push_back(std::move(jobs[at]));
  return share;
}

/// The jobs at the front whose facts are held at once: any number of files, and enough further variants of them
/// to keep every thread busy.
std::span<const Job> next_round(std::span<const Job> jobs, std::size_t threads) {
  constexpr std::size_t variants_per_thread = 8;
  std::size_t size = 1;
  for (std::size_t further = 0; size < jobs.size(); ++size) {
    if (jobs[size].path == jobs[size - 1].path && ++further == threads * variants_per_thread) break;
  }
  return jobs.first(size);
}

std::vector<core::Path> paths_of(std::span<const Job> jobs) {
  std::vector<core::Path> paths;
  for (const Job& job : jobs) {
    if (paths.empty() || paths.back() != job.path) paths.push_back(job.path);
  }
  return paths;
}

class BatchRun {
 public:
  BatchRun(const Arguments& arguments, core::Workspace& workspace, Batch& batch, CheckerPool::Purpose purpose)
      : arguments_(&arguments),
        workspace_(&workspace),
        batch_(&batch),
        pool_(arguments, purpose),
        linker_(arguments, workspace, pool_, batch.selection.files),
        hosts_(arguments, pool_),
        idle_settings_(arguments, workspace, batch.selection.files) {}

  void run(std::span<const Job> jobs, const ShaderSink& sink) {
    Progress progress{jobs.size()};
    while (!jobs.empty()) {
      const std::span<const Job> round = next_round(jobs, thread_count(*arguments_));
      jobs = jobs.subspan(round.size());
      std::vector<core::ShaderFacts> shaders;
      std::vector<JobResult> results = pool_.check(round, [&progress] { progress.advance(); });
      hosts_.prove_use(round, results);
      for (JobResult& result : results) {
        if (result) shaders.append_range(*result | std::views::as_rvalue);
        if (!result) core::add_unique(batch_->errors, result.error().message);
      }
      check_boundaries(shaders, paths_of(jobs));
      for (const core::ShaderFacts& shader : shaders) {
        batch_->coverage[shader.file->path()].add(shader);
        if (!sink) batch_->merger.add(shader, core::rules::findings_in(shader, shaders));
      }
      if (!sink) continue;
      progress.wipe();
      sink(shaders, batch_->selection.names);
    }
    batch_->pairs = hosts_.history();
  }

 private:
  void check_boundaries(std::span<core::ShaderFacts> shaders, const std::vector<core::Path>& unfinished) {
    for (const core::Path& path : linker_.link(shaders)) batch_->coverage[path].is_limited = true;
    hosts_.expect(shaders);
    if (!host_requests(shaders).empty() && !std::exchange(has_looked_ahead_, true)) expect_twins_of(unfinished);
    hosts_.check(shaders);
    idle_settings_.check(shaders, unfinished);
  }

  /// Reading a shader takes far less than reading a host file again for its twin.
  void expect_twins_of(const std::vector<core::Path>& paths) {
    for (const core::Path& path : paths) {
      for (const core::Unit& unit :
           workspace_->read(path, arguments_->user).value_or(std::vector<core::Unit>{})) {
        std::array facts{analyze(unit, nullptr)};
        hosts_.expect(facts);
      }
    }
  }

  const Arguments* arguments_;
  core::Workspace* workspace_;
  Batch* batch_;
  CheckerPool pool_;
  PipelineLinker linker_;
  HostChecker hosts_;
  IdleSettingsCheck idle_settings_;
  bool has_looked_ahead_ = false;
};

}  // namespace

std::vector<core::Finding> Batch::findings(core::rules::VariantNames names) const {
  std::vector<core::Finding> all = merger.merged(names);
  std::erase_if(all, [this](const core::Finding& finding) { return pairs.refutes(finding); });
  return all;
}

Batch check_paths(const Arguments& arguments, const ShaderSink& sink) {
  core::Workspace workspace;
  if (!arguments.user.settings_file.empty()) {
    const core::Result<core::FileRef> settings = workspace.files().load(arguments.user.settings_file);
    if (!settings) return {.errors = {settings.error().message}};
  }
  Batch batch{.selection = select_files(arguments, workspace)};
  batch.errors = batch.selection.errors;
  const core::Result<std::vector<Job>> jobs = jobs_for(batch.selection.files, arguments, workspace);
  const auto purpose = sink ? CheckerPool::Purpose::facts : CheckerPool::Purpose::findings;
  if (jobs) BatchRun{arguments, workspace, batch, purpose}.run(*jobs, sink);
  if (!jobs) batch.errors.push_back(jobs.error().message);
  return batch;
}

}  // namespace server
