#include "core/rules/rule.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <tuple>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/rules/ignore_comments.hpp"

namespace core::rules {
namespace {

auto identity_of(const Finding& finding) {
  return std::tie(finding.range.file->path(), finding.range.begin, finding.rule, finding.message);
}

struct Coverage {
  std::set<Target> targets;
  std::set<std::string_view> variants;
};

/// A file's targets are next to each other.
std::vector<const ShaderFacts*> targets_of(const ShaderFacts& shader, std::span<const ShaderFacts> shaders) {
  const auto is_same = [&shader](const ShaderFacts& other) {
    return other.file == shader.file && other.variant == shader.variant;
  };
  const ShaderFacts* first = &shader;
  while (first != shaders.data() && is_same(first[-1])) --first;
  std::vector<const ShaderFacts*> targets;
  for (; first != std::to_address(shaders.end()) && is_same(*first); ++first) targets.push_back(first);
  return targets;
}

/// DXC gives these errors no place, or only the entry point's, so ours are the ones to keep.
void drop_explained_errors(std::vector<Finding>& all, const ShaderFacts& shader) {
  for (const Problem& problem : shader.problems) {
    const auto explains_it = [&problem](const Finding& finding) {
      return finding.severity == Severity::error && std::ranges::contains(finding.explains, problem.dxc);
    };
    if (problem.dxc.fault == DxcFault::other || std::ranges::none_of(all, explains_it)) continue;
    std::erase_if(all, [&problem](const Finding& finding) {
      return finding.range == problem.range && finding.message == problem.message;
    });
  }
}

std::vector<Finding> findings_in(const ShaderFacts& shader, std::span<const ShaderFacts> shaders) {
  const std::vector<const ShaderFacts*> targets = targets_of(shader, shaders);
  std::vector<Finding> all;
  for (const Rule& rule : all_rules()) {
    const auto stated = shader.policy.rules.find(rule.name);
    const RuleLevel level =
        stated != shader.policy.rules.end() ? stated->second : RuleLevel{.is_on = rule.is_on};
    if (!level.is_on) continue;
    const std::size_t before = all.size();
    Findings findings{rule, shader, targets, all};
    rule.check(shader, findings);
    for (Finding& finding : all | std::views::drop(before))
      finding.severity = level.severity.value_or(finding.severity);
  }
  for (Finding& finding : all | std::views::filter(is_ignored))
    finding = remainder_of(finding).value_or(finding);
  std::erase_if(all, is_ignored);
  drop_explained_errors(all, shader);
  return all;
}

/// Of `chosen`, which are some or all of `shaders`.
std::vector<Finding> merged_findings(std::span<const ShaderFacts> chosen,
                                     std::span<const ShaderFacts> shaders) {
  std::map<std::string_view, Coverage> checked;  // by the shader's path
  std::vector<std::pair<Finding, const ShaderFacts*>> all;
  for (const ShaderFacts& shader : chosen) {
    Coverage& coverage = checked[shader.file->path()];
    coverage.targets.insert(shader.target);
    coverage.variants.insert(shader.variant);
    for (Finding& finding : findings_in(shader, shaders)) all.emplace_back(std::move(finding), &shader);
  }
  std::ranges::stable_sort(all, {}, [](const auto& each) {
    return std::tuple_cat(identity_of(each.first), std::tie(each.first.severity));
  });

  std::vector<Finding> merged;
  const auto are_the_same = [](const auto& a, const auto& b) {
    return identity_of(a.first) == identity_of(b.first);
  };
  for (const auto copies : all | std::views::chunk_by(are_the_same)) {
    Finding finding = copies.front().first;
    std::map<std::string_view, Coverage> holds;
    for (const auto& [copy, shader] : copies) {
      if (copy.severity != finding.severity) break;
      add_unique(finding.targets, shader->target);
      if (!shader->variant.empty()) add_unique(finding.variants, shader->variant);
      holds[shader->file->path()].targets.insert(shader->target);
      holds[shader->file->path()].variants.insert(shader->variant);
    }
    for (const auto& [path, coverage] : holds) {
      finding.spares_a_target |= coverage.targets != checked[path].targets;
      finding.spares_a_variant |= coverage.variants != checked[path].variants;
    }
    const bool is_partial = finding.spares_a_target || finding.spares_a_variant;
    if (!is_partial || !rule_named(finding.rule).value()->needs_every_variant)
      merged.push_back(std::move(finding));
  }
  return merged;
}

}  // namespace

void Findings::add(const SourceRange& range, std::string message, std::optional<Severity> severity) {
  all_->push_back({.rule = rule_->name,
                   .severity = severity.value_or(rule_->severity),
                   .range = range ? range : SourceRange{shader_->file.get()},
                   .message = std::move(message)});
}

void Findings::add_problems(ProblemKind kind) {
  for (const Problem& problem : shader_->problems) {
    if (problem.kind == kind) add(problem.range, problem.message);
  }
}

void Findings::add_mismatches(MismatchKind kind) {
  for (const Mismatch& mismatch : shader_->mismatches) {
    if (mismatch.kind != kind) continue;
    add(mismatch.range, mismatch.message);
    relate(mismatch.other);
  }
}

void Findings::relate(Related other) {
  if (other.range) all_->back().related.push_back(std::move(other));
}

void Findings::explain(DxcError error) { all_->back().explains.push_back(std::move(error)); }

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> rules{
      compile_error(),          compile_warning(),       missing_include(),         compiler_failed(),
      checks_limited(),         invalid_setting(),       ssbo_unresolved(),         push_constant_overflow(),
      layout_differs(),         implicit_padding(),      packoffset_mixed(),        align_ignored(),
      spec_constant_array(),    offset_overlap(),        ssbo_repacked(),           binding_overlap(),
      unused_resource(),        binding_gap(),           descriptor_array_shrunk(), image_format_missing(),
      image_format_optional(),  image_format_mismatch(), nonuniform_missing(),      spirv_invalid(),
      host_mismatch(),          stage_mismatch(),        block_mismatch(),          root_signature_mismatch(),
      shared_memory_overflow(), buffer_overflow(),       initializer_ignored()};
  return rules;
}

Result<const Rule*> rule_named(std::string_view name) {
  const auto found = std::ranges::find(all_rules(), name, &Rule::name);
  if (found != all_rules().end()) return &*found;
  const std::vector<std::string_view> known{std::from_range, all_rules() | std::views::transform(&Rule::name)};
  return fail("{}", not_one_of(name, "a rule", known));
}

std::vector<Finding> run_rules(std::span<const ShaderFacts> shaders) {
  return merged_findings(shaders, shaders);
}

std::vector<Finding> run_rules_on(const ShaderFacts& shader, std::span<const ShaderFacts> shaders) {
  return merged_findings({&shader, 1}, shaders);
}

}  // namespace core::rules
