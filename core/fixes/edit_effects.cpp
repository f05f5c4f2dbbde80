#include "core/fixes/edit_effects.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "core/layout/layout_numbers.hpp"
#include "core/layout/struct_uses.hpp"

namespace core {
namespace {

bool is_all_known(const BufferLayout& buffer) {
  return std::ranges::all_of(numbers_of(buffer),
                             [](const LayoutNumber& each) { return each.value.has_value(); });
}

std::map<std::string_view, std::vector<std::string>> by_rule(const std::vector<Finding>& findings) {
  std::map<std::string_view, std::vector<std::string>> all;
  for (const Finding& finding : findings) all[finding.rule].push_back(finding.message);
  return all;
}

/// `first` is the buffer on the first target, or null if this is it or there is none.
Result<void> check_bytes(const BufferLayout& before, const BufferLayout& after, const Resource* first,
                         Target target) {
  const std::vector<LayoutDifference> moved = differences(before, after);
  const bool can_agree = first != nullptr && first->layout;
  std::set<std::pair<std::string, LayoutNumber::Kind>> apart;
  for (const LayoutDifference& each : can_agree ? differences(after, *first->layout) : moved)
    apart.emplace(each.here.path, each.here.kind);
  for (const LayoutDifference& each : moved) {
    if (apart.contains({each.here.path, each.here.kind}))
      return fail("{}", each.describe(fmt::format("on {}", name_of(target)), "after the edit"));
  }
  return {};
}

Result<void> check_target(const ShaderFacts& before, const ShaderFacts& after, const ShaderFacts& first,
                          bool keeps_bytes) {
  if (before.resources.size() != after.resources.size()) return fail("it would have other resources");
  for (const auto& [old, now] : std::views::zip(before.resources, after.resources)) {
    if (old.slot.index != now.slot.index || old.slot.space != now.slot.space)
      return fail("'{}' would get another slot", old.name);
    if (!old.layout) continue;
    if (!now.layout || (is_all_known(*old.layout) && !is_all_known(*now.layout)))
      return fail("the layout of '{}' would no longer be known", old.name);
    if (!keeps_bytes) continue;
    const Result<void> kept = check_bytes(
        *old.layout, *now.layout, before.target == first.target ? nullptr : first.twin_of(old), before.target);
    if (!kept) return kept;
    // The application states the range that it pushes.
    if (&before == &first && old.kind == ResourceKind::push_constant && old.layout->size != now.layout->size)
      return fail("'{}' would have another size", old.name);
  }
  return {};
}

}  // namespace

Result<void> check_effects(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after,
                           bool keeps_bytes, FaultFinder faults_in) {
  if (!std::ranges::equal(before, after, {}, &ShaderFacts::target, &ShaderFacts::target))
    return fail("it would be taken to have other targets");
  for (const auto& [old, now] : std::views::zip(before, after)) {
    if (const Result<void> kept = check_target(old, now, before.front(), keeps_bytes); !kept) return kept;
  }
  auto old_messages = by_rule(faults_in(before));
  for (const auto& [rule, messages] : by_rule(faults_in(after))) {
    if (messages.size() > old_messages[rule].size())
      return fail("there would be {}: {}", rule, messages.front());
  }
  return {};
}

bool moves_bytes(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after) {
  for (const auto& [old_facts, new_facts] : std::views::zip(before, after)) {
    for (const auto& [old, now] : std::views::zip(old_facts.resources, new_facts.resources)) {
      if (old.layout && !differences(*old.layout, *now.layout).empty()) return true;
    }
  }
  return false;
}

bool resizes(const NameSet& names, const ShaderFacts& before, const ShaderFacts& after) {
  const auto is_alike = [&names](const StructUse& old, const StructUse& now) {
    return !names.contains(old.layout->type->name) ||
           (old.layout->size == now.layout->size && old.layout->alignment == now.layout->alignment);
  };
  return !std::ranges::equal(struct_uses(before), struct_uses(after), is_alike);
}

}  // namespace core
