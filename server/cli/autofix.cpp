#include "server/cli/autofix.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/fixes/edit_effects.hpp"
#include "core/fixes/fix_check.hpp"
#include "core/fixes/fix_project.hpp"
#include "core/rules/rule.hpp"
#include "core/source/encoding.hpp"
#include "server/cli/checker_pool.hpp"
#include "server/platform/atomic_write.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {
namespace {

using core::ShaderFacts;

class Fixer {
 public:
  Fixer(const Batch& batch, const Arguments& arguments)
      : arguments_(&arguments), compiler_(arguments.compile_timeout) {
    for (const auto& [path, shader] : batch.coverage) {
      project_.add_shader(path);
      for (const core::Path& file : shader.files) readers_[file].insert(path);
    }
    for (const core::Finding& finding : batch.findings(core::rules::VariantNames::when_some_are_spared)) {
      if (core::rules::rule_named(finding.rule).value()->fix == nullptr) continue;
      for (const core::Path& path : readers_[finding.range.file->path()])
        pending_.append_range(variants_of(path));
    }
    std::ranges::sort(pending_);
    pending_.erase(std::ranges::unique(pending_).begin(), pending_.end());
  }

  FixOutcome run() {
    // One fix can make another possible, also in a shader that came earlier.
    constexpr std::size_t max_fixes = 10'000;
    for (std::size_t before = max_fixes; before != outcome_.fix_count && outcome_.fix_count < max_fixes;) {
      before = outcome_.fix_count;
      refused_.clear();
      outcome_.refusals.clear();
      for (const Job& shader : pending_) {
        while (outcome_.fix_count < max_fixes && apply_one(shader)) ++outcome_.fix_count;
      }
    }
    write_all();
    return std::move(outcome_);
  }

 private:
  core::Workspace& workspace() { return project_.workspace(); }

  std::vector<Job> variants_of(const core::Path& path) {
    std::vector<Job> shaders;
    const core::Variants variants = workspace().configuration_of(path, arguments_->user).variants;
    for (const core::Variant& variant : *variants) shaders.push_back({path, variant.name});
    if (shaders.empty()) shaders.push_back({path});
    return shaders;
  }

  [[nodiscard]] core::UserSettings settings_for(const Job& shader) const {
    core::UserSettings user = arguments_->user;
    user.variant = shader.variant;
    return user;
  }

  std::vector<ShaderFacts> check(const Job& shader) {
    return workspace().check(shader.path, settings_for(shader), compiler_).value_or(std::vector<ShaderFacts>{});
  }

  bool apply_one(const Job& shader) {
    const auto units = workspace().read(shader.path, settings_for(shader));
    const std::vector<ShaderFacts> targets = check(shader);
    if (!units || targets.empty()) return false;
    const std::vector<core::Finding> findings = core::rules::run_rules(targets);
    // In a file that does not compile, or cannot be checked, nothing shows that a fix has done no harm.
    if (std::ranges::contains(findings, core::Severity::error, &core::Finding::severity) ||
        std::ranges::contains(findings, core::rules::checks_limited().name, &core::Finding::rule))
      return false;
    project_.open(units->front(), arguments_->user);
    const core::FixContext context{targets, units->front().declarations.get(), &project_};
    for (const core::Finding& finding : findings) {
      const auto make = core::rules::rule_named(finding.rule).value()->fix;
      std::optional<core::Fix> fix = make != nullptr ? make(context, finding) : std::nullopt;
      if (fix && fix->is_safe && try_fix(*fix, finding.range, context)) return true;
    }
    return false;
  }

  bool try_fix(core::Fix& fix, const core::SourceRange& finding, const core::FixContext& context) {
    // Several findings, and each shader that reads a header, propose the same edits.
    std::string identity = finding.file->path().text() + fix.title;
    for (const core::TextEdit& edit : fix.edits.value_or(std::vector<core::TextEdit>{}))
      identity += fmt::format("\n{} {}", edit.range.begin, edit.text);
    if (refused_.contains(identity)) return false;

    check_fixes({&fix, 1}, context, core::rules::faults_in);
    const core::Result<void> allowed = fix.edits.and_then(std::bind_front(&Fixer::compile_with, this));
    if (!allowed) {
      refused_.insert(identity);
      outcome_.refusals.push_back(fmt::format("{}: not applied: {}: {}", core::line_name_of(finding), fix.title,
                                              refusal_of(allowed.error())));
      return false;
    }
    for (const core::TextEdit& edit : *fix.edits) {
      const core::Path& path = edit.range.file->path();
      originals_.emplace(path, edit.range.file->text());
      if (!fix.extension.empty()) interdependent_.insert(path);
    }
    project_.apply(*fix.edits);
    return true;
  }

  /// Nobody looks at these edits before they are saved, so the compilers confirm what the reader found.
  core::Result<void> compile_with(const std::vector<core::TextEdit>& edits) {
    core::PathSet edited;
    for (const core::TextEdit& edit : edits) edited.insert(edit.range.file->path());
    core::PathSet readers = project_.with_readers(edited);
    for (const core::Path& path : edited) readers.insert_range(readers_[path]);
    for (const core::Path& reader : readers) {
      for (const Job& shader : variants_of(reader)) {
        const std::vector<ShaderFacts> before = check(shader);
        const auto overlays = project_.apply(edits);
        const std::vector<ShaderFacts> after = check(shader);
        project_.undo(overlays);
        if (const core::Result<void> kept = check_effects(before, after, true, core::rules::faults_in); !kept)
          return core::fail("in {}, {}", reader.name(), kept.error().message);
      }
    }
    return {};
  }

  void write_all() {
    core::PathSet written;
    for (const auto& [path, original] : originals_) {
      if (write(path, original, fixed_text(path))) written.insert(path);
    }
    // A header may need the `#extension` that another file was to get.
    if (!std::ranges::includes(written, interdependent_)) {
      for (const core::Path& path : interdependent_) {
        if (written.contains(path) && write(path, fixed_text(path), originals_.at(path))) written.erase(path);
      }
    }
    outcome_.file_count = written.size();
  }

  const std::string& fixed_text(const core::Path& path) {
    return workspace().files().overlays().at(path)->text();
  }

  bool write(const core::Path& path, const std::string& expected, const std::string& text) {
    const core::Result<void> written =
        core::read_bytes(path).and_then([&](const std::string& saved) -> core::Result<void> {
          const std::string current = core::text_of_bytes(saved);
          // It has been written under another of its names.
          if (current == text) return {};
          if (current != expected)
            return core::fail("{} changed while it was being fixed, so it was left as it is: run --fix again",
                              path);
          if (core::bytes_of_text(current, saved) != saved)
            return core::fail("{} is not valid UTF-16, so it was left as it is: save it again in an editor",
                              path);
          return platform::rewrite_in_place(path.text(), saved, core::bytes_of_text(text, saved));
        });
    if (!written) outcome_.errors.push_back(written.error().message);
    return written.has_value();
  }

  const Arguments* arguments_;
  core::FixProject project_;
  WorkerCompiler compiler_;
  std::map<core::Path, core::PathSet> readers_;  // the batch's shaders, by each file that they read
  std::vector<Job> pending_;
  std::set<std::string> refused_;  // in this round
  std::map<core::Path, std::string> originals_;
  core::PathSet interdependent_;
  FixOutcome outcome_;
};

}  // namespace

FixOutcome apply_fixes(const Batch& batch, const Arguments& arguments) { return Fixer{batch, arguments}.run(); }

}  // namespace server
