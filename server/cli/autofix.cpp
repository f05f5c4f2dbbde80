#include "server/cli/autofix.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/analysis/layout_numbers.hpp"
#include "core/rules/rule.hpp"
#include "core/workspace/workspace.hpp"
#include "server/cli/atomic_write.hpp"
#include "server/workers/worker_compiler.hpp"

namespace server {
namespace {

using core::ShaderFacts;

/// One variant of one file.
struct Shader {
  std::string path;
  std::string variant;
  auto operator<=>(const Shader&) const = default;
};

/// By rule. Notes count too when they say that a file is no longer checked.
std::map<std::string_view, std::size_t> count_findings(std::span<const ShaderFacts> targets) {
  std::map<std::string_view, std::size_t> counts;
  for (const core::Finding& finding : core::rules::run_rules(targets)) {
    if (finding.severity <= core::Severity::warning || finding.rule == core::rules::checks_limited().name)
      ++counts[finding.rule];
  }
  return counts;
}

bool does_no_harm(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after) {
  if (before.size() != after.size() || before.empty()) return before.size() == after.size();
  const auto is_unmoved = [](const core::Resource& old, const core::Resource& now) {
    if (old.slot.index != now.slot.index || old.slot.space != now.slot.space ||
        old.layout.has_value() != now.layout.has_value())
      return false;
    return !old.layout || differences(*old.layout, *now.layout).empty();
  };
  std::map<std::string_view, std::size_t> allowed = count_findings(before);
  return std::ranges::equal(before.front().resources, after.front().resources, is_unmoved) &&
         std::ranges::all_of(count_findings(after),
                             [&allowed](const auto& count) { return count.second <= allowed[count.first]; });
}

class Fixer {
 public:
  Fixer(const Batch& batch, const Arguments& arguments)
      : arguments_(&arguments), compiler_(arguments.compile_timeout) {
    for (const auto& [path, shader] : batch.coverage) {
      for (const std::string& file : shader.files) readers_[file].insert(path);
    }
    for (const core::Finding& finding : batch.findings(core::rules::VariantNames::when_some_are_spared)) {
      if (core::rules::rule_named(finding.rule).value()->fix == nullptr) continue;
      for (const std::string& path : readers_[finding.range.file->path()])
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
      for (const Shader& shader : pending_) {
        while (outcome_.fix_count < max_fixes && apply_one(shader)) ++outcome_.fix_count;
      }
    }
    for (const auto& [path, original] : originals_) write(*original);
    return std::move(outcome_);
  }

 private:
  std::vector<Shader> variants_of(const std::string& path) {
    std::vector<Shader> shaders;
    const core::Variants variants = workspace_.configuration_of(path, arguments_->user).variants;
    for (const core::Variant& variant : *variants) shaders.push_back({path, variant.name});
    if (shaders.empty()) shaders.push_back({path});
    return shaders;
  }

  [[nodiscard]] core::UserSettings settings_for(const Shader& shader) const {
    core::UserSettings user = arguments_->user;
    user.variant = shader.variant;
    return user;
  }

  std::vector<ShaderFacts> check(const Shader& shader) {
    return workspace_.check(shader.path, settings_for(shader), compiler_).value_or(std::vector<ShaderFacts>{});
  }

  /// Not an engine's header outside the project, nor one that the settings exclude.
  bool may_edit(const std::string& path, const core::Unit& unit) {
    return core::path_within(unit.configuration->root, path) &&
           !workspace_.configuration_of(path, arguments_->user).is_excluded;
  }

  bool apply_one(const Shader& shader) {
    const auto units = workspace_.read(shader.path, settings_for(shader));
    const std::vector<ShaderFacts> targets = check(shader);
    if (!units || targets.empty()) return false;
    const std::vector<core::Finding> findings = core::rules::run_rules(targets);
    // In a file that does not compile, or cannot be checked, nothing shows that a fix has done no harm.
    if (std::ranges::contains(findings, core::Severity::error, &core::Finding::severity) ||
        std::ranges::contains(findings, core::rules::checks_limited().name, &core::Finding::rule))
      return false;
    for (const core::Finding& finding : findings) {
      const auto make = core::rules::rule_named(finding.rule).value()->fix;
      const std::optional<core::Fix> fix =
          make != nullptr ? make({targets, units->front().declarations.get()}, finding) : std::nullopt;
      if (!fix || !fix->is_safe || !fix->edits) continue;
      const auto is_allowed = [&](const core::TextEdit& edit) {
        return may_edit(edit.range.file->path(), units->front());
      };
      if (std::ranges::all_of(*fix->edits, is_allowed) && try_edits(*fix->edits)) return true;
    }
    return false;
  }

  bool try_edits(const std::vector<core::TextEdit>& edits) {
    std::map<std::string, core::FileRef> files;
    std::map<Shader, std::vector<ShaderFacts>> before;
    for (const core::TextEdit& edit : edits)
      files[edit.range.file->path()] = workspace_.files().load_if_present(edit.range.file->path());
    for (const auto& [path, file] : files) {
      if (!file || file->text() != std::ranges::find(edits, path, [](const auto& edit) {
                                     return edit.range.file->path();
                                   })->range.file->text())
        return false;
      std::set<std::string> readers = readers_[path];
      readers.insert_range(workspace_.includers_of(path, arguments_->user));
      for (const std::string& reader : readers) {
        for (const Shader& shader : variants_of(reader)) before[shader] = check(shader);
      }
    }

    for (const auto& [path, file] : files) workspace_.files().set_overlay(path, edited_text(*file, edits));
    const bool is_harmless = std::ranges::all_of(
        before, [this](const auto& each) { return does_no_harm(each.second, check(each.first)); });
    for (const auto& [path, file] : files) {
      if (is_harmless) originals_.emplace(path, file);
      if (!is_harmless) workspace_.files().set_overlay(path, file->text());
    }
    return is_harmless;
  }

  void write(const core::SourceFile& original) {
    const std::string& path = original.path();
    const core::Result<void> written =
        core::read_bytes(path).and_then([&](const std::string& saved) -> core::Result<void> {
          const std::string_view mark = saved.starts_with(core::byte_order_mark) ? core::byte_order_mark : "";
          if (saved.substr(mark.size()) != original.text())
            return core::fail("{} changed while it was being fixed, so it was left as it is", path);
          return write_atomically(path, std::string{mark} + workspace_.files().overlays().at(path)->text());
        });
    if (written) ++outcome_.file_count;
    if (!written) outcome_.errors.push_back(written.error().message);
  }

  const Arguments* arguments_;
  core::Workspace workspace_;
  WorkerCompiler compiler_;
  std::map<std::string, std::set<std::string>> readers_;  // the batch's shaders, by each file that they read
  std::vector<Shader> pending_;
  std::map<std::string, core::FileRef> originals_;
  FixOutcome outcome_;
};

}  // namespace

FixOutcome apply_fixes(const Batch& batch, const Arguments& arguments) { return Fixer{batch, arguments}.run(); }

}  // namespace server
