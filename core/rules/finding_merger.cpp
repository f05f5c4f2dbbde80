#include "core/rules/finding_merger.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/rules/rule.hpp"

namespace core::rules {

void FindingMerger::Scope::add(Target target, std::size_t variant) {
  targets.insert(target);
  variants.resize(std::max(variants.size(), variant + 1));
  variants[variant] = true;
}

void FindingMerger::add(const ShaderFacts& shader, std::vector<Finding> findings) {
  const std::size_t variant = variant_numbers_.try_emplace(shader.variant, variant_names_.size()).first->second;
  if (variant == variant_names_.size()) variant_names_.push_back(shader.variant);
  checked_[shader.file->path()].add(shader.target, variant);
  if (findings.empty()) return;
  files_.insert(shader.file);
  files_.insert_range(shader.files);
  files_.insert_range(shader.related_files);

  for (Finding& finding : findings) {
    const auto [found, is_new] =
        entries_.try_emplace({finding.range.file->path(), finding.range.begin, finding.rule, finding.message});
    Entry& entry = found->second;
    // It is reported for where it is most severe.
    if (!is_new && finding.severity > entry.finding.severity) continue;
    if (is_new || finding.severity < entry.finding.severity) entry = {std::move(finding)};
    add_unique(entry.finding.targets, shader.target);
    entry.scopes[shader.file->path()].add(shader.target, variant);
  }
}

std::vector<std::string> FindingMerger::variants_in(const Scopes& scopes) const {
  std::set<std::size_t> numbers;
  for (const Scope& scope : scopes | std::views::values) {
    for (std::size_t number = 0; number < scope.variants.size(); ++number) {
      if (scope.variants[number] && !variant_names_[number].empty()) numbers.insert(number);
    }
  }
  std::vector<std::string> names;
  for (const std::size_t number : numbers) names.push_back(variant_names_[number]);
  return names;
}

std::vector<Finding> FindingMerger::merged(VariantNames names) const {
  std::vector<Finding> all;
  for (const Entry& entry : entries_ | std::views::values) {
    Finding finding = entry.finding;
    for (const auto& [path, scope] : entry.scopes) {
      finding.spares_a_target |= scope.targets != checked_.at(path).targets;
      finding.spares_a_variant |= scope.variants != checked_.at(path).variants;
    }
    const bool is_partial = finding.spares_a_target || finding.spares_a_variant;
    if (is_partial && rule_named(finding.rule).value()->needs_every_variant) continue;
    if (names == VariantNames::all || finding.spares_a_variant) finding.variants = variants_in(entry.scopes);
    all.push_back(std::move(finding));
  }
  return all;
}

}  // namespace core::rules
