#include "core/backends/spirv/values.hpp"

#include <algorithm>

#include "core/base/limits.hpp"

namespace core::spirv {
namespace {

constexpr unsigned bits_per_level = 4;
constexpr unsigned memory_levels = 4;

std::uint32_t branch_of(std::uint32_t cell, unsigned level) {
  return (cell >> (bits_per_level * (memory_levels - 1 - level))) % (1U << bits_per_level);
}

/// Referents that the same operations made are one, so that a loop cannot make more and more of them.
bool has_earlier_route(const Referent& a, const Referent& b) {
  if (a.variable != b.variable) return a.variable < b.variable;
  return std::ranges::lexicographical_compare(a.steps, b.steps, {}, &Step::position, &Step::position);
}

}  // namespace

Traits& Traits::operator|=(const Traits& other) {
  varies = std::max(varies, other.varies);
  is_marked |= other.is_marked;
  first_invocation |= other.first_invocation;
  settles_if_true = std::max(settles_if_true, other.settles_if_true);
  settles_if_false = std::max(settles_if_false, other.settles_if_false);
  return *this;
}

Values::Values(std::size_t budget) : budget_(budget) {
  const Value* blank = &numbers_.emplace(Value{}, ValueId::unknown).first->first;
  entries_ = {{blank}, {blank}};
}

ValueId Values::make(Value value) {
  spend(1 + value.parts.size() / 4 + value.referents.size());
  Entry entry{.value = nullptr, .traits = value.traits};
  for (const Part& part : value.parts) {
    entry.traits |= traits_of(part.value);
    entry.depth = std::max(entry.depth, entries_[std::to_underlying(part.value)].depth + 1);
  }
  if (entry.depth > limits::nesting || is_exhausted()) return ValueId::unknown;
  const auto [found, is_new] = numbers_.try_emplace(std::move(value), static_cast<ValueId>(entries_.size()));
  entry.value = &found->first;
  if (is_new) entries_.push_back(entry);
  return found->second;
}

ValueId Values::composite(std::span<const ValueId> parts) {
  Value value;
  for (const ValueId part : parts)
    value.parts.push_back({static_cast<std::uint32_t>(value.parts.size()), part});
  return make(std::move(value));
}

std::vector<Part> Values::parts_of(ValueId id) const {
  if (id == ValueId::nothing) return {};
  return (*this)[id].parts.empty() ? std::vector<Part>{{Part::others, id}} : (*this)[id].parts;
}

ValueId Values::join(ValueId a, ValueId b) {
  if (a == b || b == ValueId::nothing) return a;
  if (a == ValueId::nothing) return b;
  if (is_exhausted()) return ValueId::unknown;
  if (const auto found = joins_.find({a, b}); found != joins_.end()) return found->second;
  const bool has_parts = !(*this)[a].parts.empty() || !(*this)[b].parts.empty();
  const ValueId joined = has_parts ? join_parts(a, b) : join_wholes((*this)[a], (*this)[b]);
  joins_[{a, b}] = joined;
  return joined;
}

ValueId Values::join_parts(ValueId a, ValueId b) {
  Value joined;
  std::ranges::set_union(parts_of(a), parts_of(b), std::back_inserter(joined.parts), {}, &Part::index,
                         &Part::index);
  for (Part& each : joined.parts) each.value = join(part(a, each.index), part(b, each.index));
  return make(std::move(joined));
}

ValueId Values::join_wholes(const Value& a, const Value& b) {
  Value joined{.traits = a.traits, .passed_at = std::max(a.passed_at, b.passed_at)};
  joined.traits |= b.traits;
  if (a.constant == b.constant) joined.constant = a.constant;

  std::vector<Referent> all = a.referents;
  all.insert(all.end(), b.referents.begin(), b.referents.end());
  if (a.referents.empty() != b.referents.empty()) all.emplace_back();
  std::ranges::stable_sort(all, has_earlier_route);
  for (Referent& referent : all) {
    if (joined.referents.empty() || has_earlier_route(joined.referents.back(), referent)) {
      joined.referents.push_back(std::move(referent));
      continue;
    }
    std::vector<Step>& steps = joined.referents.back().steps;
    for (std::size_t at = 0; at < steps.size(); ++at)
      steps[at].index = join(steps[at].index, referent.steps[at].index);
  }
  return make(std::move(joined));
}

ValueId Values::with_traits(ValueId id, const Traits& traits) {
  if (traits == Traits{} || id == ValueId::nothing || is_exhausted()) return id;
  Value value = (*this)[id];
  if (value.parts.empty()) value.traits |= traits;
  for (Part& part : value.parts) part.value = with_traits(part.value, traits);
  return make(std::move(value));
}

ValueId Values::part(ValueId whole, std::uint32_t index) const {
  const std::vector<Part>& parts = (*this)[whole].parts;
  if (parts.empty()) return whole;
  const auto found = std::ranges::lower_bound(parts, index, {}, &Part::index);
  if (found != parts.end() && found->index == index) return found->value;
  return parts.back().index == Part::others ? parts.back().value : ValueId::nothing;
}

ValueId Values::with_part(ValueId whole, std::uint32_t index, ValueId part) {
  Value value{.parts = parts_of(whole)};
  const auto found = std::ranges::lower_bound(value.parts, index, {}, &Part::index);
  if (found != value.parts.end() && found->index == index) {
    found->value = part;
  } else {
    value.parts.insert(found, {index, part});
  }
  return make(std::move(value));
}

std::optional<std::uint32_t> Values::known_index(const Step& step) const {
  const std::optional<std::uint64_t> index = (*this)[step.index].constant;
  return index && *index < Part::others ? std::optional{static_cast<std::uint32_t>(*index)} : std::nullopt;
}

ValueId Values::advance(ValueId pointer, const Step& step) {
  if (pointer == ValueId::nothing) return pointer;
  Value value = (*this)[pointer];
  const Traits index = traits_of(step.index);
  value.parts.clear();
  value.traits |= {.varies = index.varies, .first_invocation = index.first_invocation};
  for (Referent& referent : value.referents) {
    if (referent.steps.size() < referent.capacity) referent.steps.push_back(step);
  }
  return make(std::move(value));
}

ValueId Values::extract(ValueId whole, std::span<const Step> path) {
  for (const Step& step : path) {
    const std::vector<Part>& parts = (*this)[whole].parts;
    if (parts.empty()) {
      whole = advance(whole, step);
    } else if (const std::optional<std::uint32_t> index = known_index(step)) {
      whole = part(whole, *index);
    } else {
      spend(parts.size());
      ValueId any = ValueId::nothing;
      for (const Part& each : parts) any = join(any, each.value);
      // A table with one value throughout gives that value at any index.
      whole = (*this)[any].constant ? any : with_traits(any, traits_of(step.index));
    }
  }
  return whole;
}

ValueId Values::insert(ValueId whole, std::span<const Step> path, ValueId part) {
  if (path.empty()) return part;
  if (path.size() > limits::nesting || is_exhausted()) return ValueId::unknown;
  if (const std::optional<std::uint32_t> index = known_index(path[0]))
    return with_part(whole, *index, insert(this->part(whole, *index), path.subspan(1), part));
  // Any one part may have changed.
  Value value{.parts = parts_of(whole)};
  if (value.parts.empty() || value.parts.back().index != Part::others) value.parts.push_back({Part::others});
  for (Part& each : value.parts) each.value = join(each.value, insert(each.value, path.subspan(1), part));
  return make(std::move(value));
}

ValueId Values::cell(ValueId memory, std::uint32_t number) const {
  if (number >= most_cells) return ValueId::unknown;
  for (unsigned level = 0; level < memory_levels; ++level) memory = part(memory, branch_of(number, level));
  return memory;
}

ValueId Values::with_cell(ValueId memory, std::uint32_t number, ValueId contents) {
  if (number >= most_cells || cell(memory, number) == contents) return memory;
  std::array<ValueId, memory_levels> above{};
  for (unsigned level = 0; level < memory_levels; ++level) {
    above.at(level) = memory;
    memory = part(memory, branch_of(number, level));
  }
  for (unsigned level = memory_levels; level-- > 0;)
    contents = with_part(above.at(level), branch_of(number, level), contents);
  return contents;
}

}  // namespace core::spirv
