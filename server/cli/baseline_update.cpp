#include "server/cli/baseline_update.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"
#include "core/source/repository.hpp"
#include "server/platform/folders.hpp"

namespace server {
namespace {

/// Tells whether a run that did not find something would have found it.
class AbsenceJudge {
 public:
  AbsenceJudge(const Batch& batch, const Arguments& arguments) : batch_(&batch), arguments_(&arguments) {
    for (const auto& shader : batch.coverage) {
      for (const core::Path& file : shader.second.files) readers_[file].push_back(&shader);
      lacks_include_ |= shader.second.lacks_include;
    }
  }

  Baseline::Absence absence_of(const Baseline::Key& key) {
    using enum Baseline::Absence;
    const auto readers = readers_.find(key.file);
    if (readers == readers_.end()) return was_removed(key.file) ? certain : unproven;
    const auto any_reader = [&readers](const auto& holds) {
      return std::ranges::any_of(
          readers->second | std::views::transform([](const auto* each) { return &each->second; }), holds);
    };
    // In a file that is broken for now, a line that is gone may well come back.
    if (any_reader(&ShaderCoverage::has_errors))
      return key.rule == core::rules::compile_error().name && !has_line(key) ? certain : unproven;
    if (!has_line(key)) return certain;
    const auto is_incomplete = [&key](const ShaderCoverage* shader) {
      return shader->is_limited || !shader->is_compiled || shader->rules_off.contains(key.rule);
    };
    if (arguments_->shard.count > 1 || any_reader(is_incomplete)) return unproven;
    return has_every_reader(key.file, readers->second.front()->first) ? under_these_flags : unproven;
  }

 private:
  /// A file that some shader misses may only be waiting to be generated.
  bool was_removed(const core::Path& file) {
    const auto holds_it = [&file](const std::string& given) {
      return file.within(core::Path::canonical(given)).has_value();
    };
    return !workspace_.files().exists(file) && !lacks_include_ &&
           std::ranges::any_of(arguments_->paths, holds_it) && !tracked_.contains(file);
  }

  bool has_line(const Baseline::Key& key) {
    const core::FileRef file = workspace_.files().load_if_present(key.file);
    if (!file) return true;
    const auto [codes, is_new] = codes_.try_emplace(key.file);
    const std::uint32_t last = file->line_of(static_cast<core::SourceOffset>(file->text().size()));
    for (std::uint32_t line = 1; is_new && line <= last; ++line)
      codes->second.insert(Baseline::code_of(file->line_text(line)));
    return codes->second.contains(key.code);
  }

  /// Any shader of the project may read a header: by an import, as a preamble, or under a macro.
  bool has_every_reader(const core::Path& file, const core::Path& reader) {
    const std::set<core::Path>& others =
        left_out_of(workspace_.configuration_of(reader, arguments_->user).root);
    const auto own = batch_->coverage.find(file);
    if (own == batch_->coverage.end() || !own->second.is_whole) return others.empty() && !lacks_include_;
    return others.empty() ||
           std::ranges::none_of(workspace_.includers_of(file, arguments_->user),
                                [&others](const core::Path& path) { return others.contains(path); });
  }

  const std::set<core::Path>& left_out_of(const core::Path& root) {
    const auto [known, is_new] = left_out_.try_emplace(root);
    if (!is_new) return known->second;
    Arguments whole = *arguments_;
    whole.paths = {root.text()};
    for (const core::Path& path : select_files(whole, workspace_).files) {
      if (!batch_->coverage.contains(path)) known->second.insert(path);
    }
    return known->second;
  }

  const Batch* batch_;
  const Arguments* arguments_;
  core::Workspace workspace_;
  bool lacks_include_ = false;
  std::map<core::Path, std::vector<const Coverage::value_type*>> readers_;  // by each file that they read
  std::map<core::Path, std::set<std::string>> codes_;                       // of each line, by file
  std::map<core::Path, std::set<core::Path>> left_out_;                     // shaders, by project
  core::TrackedFiles tracked_;  // a sparse checkout lacks files that the project still has
};

/// The findings that one entry stands for may be spread over the shards, and each may be in several. So neither
/// the sum nor the greatest of the shards' counts is right, and a shard counts in the others' shares too.
void count_in_every_shard(Baseline::Counts& counts, const Batch& batch, Arguments arguments) {
  std::set<core::Path> files;
  for (const Baseline::Key& key : counts | std::views::keys) files.insert(key.file);
  const bool are_whole = std::ranges::all_of(files, [&batch](const core::Path& file) {
    return batch.coverage.contains(file) && batch.coverage.at(file).is_whole;
  });
  arguments.shard = {};
  if (are_whole) arguments.paths.assign_range(files | std::views::transform(&core::Path::text));
  const Batch whole = check_paths(arguments);
  Baseline::Counts totals =
      Baseline::counts_of(whole.findings(core::rules::VariantNames::when_some_are_spared));
  for (auto& [key, count] : counts) count = std::max(count, totals[key]);
}

/// Some network file systems have no locks, and only shards need one.
core::Result<std::shared_ptr<void>> lock(const Baseline& baseline, const Arguments& arguments) {
  core::Result<std::shared_ptr<void>> held = platform::lock_folder(baseline.folder());
  return held || arguments.shard.count > 1 ? held : nullptr;
}

core::Result<void> read_if_present(Baseline& baseline, const Arguments& arguments) {
  return core::disk::exists(core::Path::canonical(arguments.baseline_to_write)) ? baseline.read()
                                                                                : core::Result<void>{};
}

}  // namespace

core::Result<void> read_for_update(Baseline& baseline, const Arguments& arguments) {
  return lock(baseline, arguments).and_then([&](const auto&) { return read_if_present(baseline, arguments); });
}

core::Result<void> update_baseline(Baseline& baseline, std::span<const core::Finding> findings,
                                   const Batch& batch, const Arguments& arguments) {
  Baseline::Counts found = Baseline::counts_of(findings);
  if (arguments.shard.count > 1 && !found.empty()) count_in_every_shard(found, batch, arguments);
  AbsenceJudge judge{batch, arguments};
  const core::Result<std::shared_ptr<void>> held = lock(baseline, arguments);
  if (!held) return std::unexpected(held.error());
  // Another run may have written it since this one began.
  return read_if_present(baseline, arguments).and_then([&] {
    baseline.accept(found, core::join(arguments.deciding_flags, " "),
                    std::bind_front(&AbsenceJudge::absence_of, &judge));
    return baseline.write();
  });
}

}  // namespace server
