// `shadelens diff`. Both versions of each shader that may have changed are checked without their host. Only
// then is the host read, for the shaders in which a struct did change.
#include <algorithm>
#include <iostream>
#include <ranges>

#include "server/cli/batch.hpp"
#include "server/cli/commands.hpp"
#include "server/cli/diff_plan.hpp"
#include "server/cli/progress.hpp"
#include "server/render/diff_report.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

void add_files_read(const JobResult& result, core::PathSet& paths) {
  if (!result) return;
  for (const core::ShaderFacts& shader : *result) {
    for (const core::FileRef& file : shader.files) paths.insert(file->path());
  }
}

bool are_parts_of_others(const JobResult& result) {
  return !result || std::ranges::all_of(*result, [](const core::ShaderFacts& shader) {
    return shader.is_include_only || shader.entry_points.empty();
  });
}

class DiffRun {
 public:
  DiffRun(Arguments arguments, BaseFiles& base, const DiffPlan& plan, core::ChangeCollector& changes)
      : base_(&base), plan_(&plan), changes_(&changes), new_arguments_(std::move(arguments)) {
    new_arguments_.user.settings.host.finds = false;
    old_arguments_ = new_arguments_;
  }

  core::Result<void> run() {
    // Few enough that memory does not grow with the project.
    const std::size_t round = 16 * thread_count(new_arguments_);
    Progress progress{plan_->after.size()};
    CheckerPool new_pool{new_arguments_, CheckerPool::Purpose::layouts};
    for (std::size_t at = 0; at < plan_->after.size(); at += round) {
      const std::size_t count = std::min(round, plan_->after.size() - at);
      const std::vector<JobResult> after =
          new_pool.check(std::span{plan_->after}.subspan(at, count), [&progress] { progress.advance(); });
      const auto before = check_old(std::span{plan_->before}.subspan(at, count), after);
      if (!before) return std::unexpected(before.error());
      for (std::size_t job = 0; job < count; ++job)
        compare(plan_->before[at + job].path, plan_->after[at + job].path, (*before)[job], after[job]);
    }
    return {};
  }

 private:
  /// A shader may turn out to read a file that no scan could foresee, and whose old text is not there yet.
  core::Result<std::vector<JobResult>> check_old(std::span<const Job> jobs, std::span<const JobResult> after) {
    core::PathSet read;
    for (const JobResult& result : after) add_files_read(result, read);
    std::vector<JobResult> before;
    while (true) {
      const core::Result<bool> has_more = base_->load(read);
      if (!has_more) return std::unexpected(has_more.error());
      if (!*has_more && !before.empty()) return before;
      if (*has_more || !old_pool_) {
        old_arguments_.overlays = base_->overlays();
        old_pool_.emplace(old_arguments_, CheckerPool::Purpose::layouts);
      }
      before = old_pool_->check(jobs);
      for (const JobResult& result : before) add_files_read(result, read);
    }
  }

  void compare(const core::Path& old_path, const core::Path& path, const JobResult& before,
               const JobResult& after) {
    // Alone, a header or a module has slots that no program sees.
    if (plan_->included.contains(path) && are_parts_of_others(before) && are_parts_of_others(after)) return;
    core::PathSet read{old_path, path};
    add_files_read(before, read);
    add_files_read(after, read);
    const bool is_read = before && after;
    if (is_read && std::ranges::none_of(read, [this](const core::Path& each) { return base_->differs(each); }))
      return;

    for (const core::Path& each : read) {
      if (base_->added().contains(each) || base_->deleted().contains(each))
        changes_->add_file(plan_->change_of(each, *base_));
    }
    for (const core::Path& each : read) {
      if (const std::optional<std::string> why = base_->why_unknown(each))
        return changes_->add_unknown({.versions = core::Versions::before, .why = *why}, path);
    }
    if (is_read) return changes_->compare(*before, *after);
    if (after)
      return changes_->add_unknown({.versions = core::Versions::before, .why = before.error().message}, path);
    changes_->add_unknown(
        {.versions = before ? core::Versions::after : core::Versions::both, .why = after.error().message},
        path);
  }

  BaseFiles* base_;
  const DiffPlan* plan_;
  core::ChangeCollector* changes_;
  Arguments new_arguments_;
  Arguments old_arguments_;
  std::optional<CheckerPool> old_pool_;
};

void add_twins(Arguments arguments, core::ChangeCollector& changes) {
  core::PathSet shaders;
  for (const core::StructChange& each : changes.changes().structs) shaders.insert_range(each.shaders);
  if (shaders.empty()) return;
  arguments.paths.assign_range(shaders | std::views::transform(&core::Path::text));
  check_paths(arguments, [&changes](std::span<const core::ShaderFacts> facts, const PathNames&) {
    for (const core::ShaderFacts& shader : facts) changes.add_twins(shader);
  });
}

}  // namespace

int diff(const Arguments& arguments) {
  if (!arguments.user.settings_file.empty()) {
    const core::Result<core::FileRef> settings = core::FileStore{}.load(arguments.user.settings_file);
    if (!settings) return complain(settings.error().message);
  }
  core::Result<BaseFiles> base = BaseFiles::open(arguments);
  if (!base) return complain(base.error().message);
  core::ChangeCollector collector;
  const core::Result<DiffPlan> plan = plan_diff(arguments, *base, collector);
  if (!plan) return complain(plan.error().message);
  if (const core::Result<void> done = DiffRun{arguments, *base, *plan, collector}.run(); !done)
    return complain(done.error().message);
  add_twins(arguments, collector);

  const DiffReport report{collector.changes(), arguments.base, base->commit(), plan->errors};
  const auto render = arguments.format == Format::markdown ? diff_markdown : diff_text;
  int status =
      arguments.fails_on_moves && report.changes.has_moves() ? exit_status::findings : exit_status::clean;
  if (!(std::cout << (arguments.format == Format::json ? diff_json(report) : render(report)) << std::flush))
    status = complain("cannot write the report: check where standard output leads");
  for (const auto* warnings : {&base->warnings(), &plan->warnings}) {
    for (const std::string& warning : *warnings)
      std::cerr << "shadelens: warning: " << printable(warning) << '\n';
  }
  for (const std::string& error : plan->errors) status = complain(error);
  if (arguments.fails_on_moves && status == exit_status::clean && !report.changes.unknowns.empty())
    status =
        complain("cannot tell whether a byte or a slot moved: mend or exclude what the report calls unknown");
  return status;
}

}  // namespace server
