#include "core/rules/rule.hpp"

#include <algorithm>
#include <tuple>

#include "core/base/text.hpp"

namespace core::rules {

void Findings::add(const SourceRange& range, std::string message, std::optional<Severity> severity) {
  all_->push_back({.rule = rule_->name,
                   .severity = severity.value_or(rule_->severity),
                   .range = range ? range : SourceRange{shader_->file.get()},
                   .message = std::move(message),
                   .targets = {shader_->target}});
}

void Findings::add_problems(ProblemKind kind) {
  for (const Problem& problem : shader_->problems) {
    if (problem.kind == kind) add(problem.range, problem.message);
  }
}

const std::vector<Rule>& all_rules() {
  static const std::vector<Rule> rules{compile_error(),   compile_warning(), missing_include(),
                                       compiler_failed(), checks_limited(),  ssbo_unresolved()};
  return rules;
}

std::vector<Finding> run_rules(std::span<const ShaderFacts> shaders) {
  std::vector<Finding> all;
  for (const ShaderFacts& shader : shaders) {
    for (const Rule& rule : all_rules()) {
      Findings findings{rule, shader, all};
      rule.check(shader, findings);
    }
  }

  const auto identity = [](const Finding& finding) {
    return std::tie(finding.range.file->path(), finding.range.begin, finding.rule, finding.message);
  };
  std::ranges::stable_sort(all, {}, [&](const Finding& finding) {
    return std::tuple_cat(identity(finding), std::tie(finding.severity));
  });
  std::vector<Finding> merged;
  for (Finding& finding : all) {
    if (merged.empty() || identity(merged.back()) != identity(finding)) {
      merged.push_back(std::move(finding));
    } else if (merged.back().severity == finding.severity) {
      add_unique(merged.back().targets, finding.targets.front());
    }
  }
  return merged;
}

}  // namespace core::rules
