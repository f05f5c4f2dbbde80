#include "core/host/bindings/memory.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace core::flow {
namespace {

/// A loop can double a value each time round, and structs can point to each other.
constexpr std::size_t max_value_size = 4096;
constexpr int max_pointer_depth = 4;

/// As the APIs declare these members, nothing can be written through them.
bool points_to_const(const Key& member) {
  return is_one_of(member, {"pBindings", "pSetLayouts", "pPushConstantRanges", "pStages", "pParameters",
                            "pDescriptorRanges", "pStaticSamplers"});
}

std::size_t size_of(const Value& value) {
  std::size_t size = 1;
  for (const Value& member : value.members | std::views::values) size += size_of(member);
  return size;
}

}  // namespace

Place Memory::add_local(std::string_view type, Value value) {
  variables_.push_back({type});
  const Place place{Place::Root::local, variables_.size() - 1};
  write(place, std::move(value));
  return place;
}

Place Memory::add_constant(Value value) {
  variables_.push_back({.constant = size_of(value) > max_value_size ? Value{} : std::move(value)});
  return {Place::Root::local, variables_.size() - 1};
}

void Memory::end_locals(std::size_t count) {
  locals.values.erase(locals.values.lower_bound(count), locals.values.end());
}

std::string_view Memory::type_at(const Place& place) const {
  return place.root == Place::Root::local ? variables_[place.variable].type : "";
}

Value Memory::read(const Place& place) const {
  if (place.root == Place::Root::shared) return {.kind = Kind::shared, .place = place};
  if (!place || variables_[place.variable].has_escaped) return {};
  const std::optional<Value>& constant = variables_[place.variable].constant;
  const auto found = locals.values.find(place.variable);
  if (!constant && found == locals.values.end()) return {};
  Value value = constant ? *constant : found->second;
  for (const Key& key : place.path) value = value.member(key);
  return value;
}

void Memory::write(const Place& place, Value value) {
  if (place.root != Place::Root::local || variables_[place.variable].has_escaped) {
    lose(value);
    if (place.root == Place::Root::shared) shared_writes.push_back({place, std::move(value), writer});
    return;
  }
  if (variables_[place.variable].constant) return;
  Value* target = &locals.values[place.variable];
  for (const Key& key : place.path) {
    if (key == any_index) {
      lose(value);
      lose(*target);
      *target = shape_of(*target);
      return;
    }
    target = &target->open(key);
  }
  *target = std::move(value);
  if (size_of(locals.values[place.variable]) > max_value_size) escape(place);
}

void Memory::forget(const Place& place) {
  const Value old = read(place);
  write(place, shape_of(old));
  lose(old);
}

void Memory::forget_locals() {
  for (Value& value : locals.values | std::views::values) {
    const Value old = std::exchange(value, shape_of(value));
    lose(old);
  }
}

void Memory::escape(const Place& place) {
  if (place.root == Place::Root::shared) {
    // A pointer to an element reaches its neighbours.
    shared_writes.push_back({index_in(place.path.back()) ? place.parent() : place, {}, writer});
  } else if (place && !variables_[place.variable].constant) {
    const Value old = read({Place::Root::local, place.variable});
    variables_[place.variable].has_escaped = true;
    lose(old);
  }
}

void Memory::lose(const Value& value) {
  if (value.is(Kind::pointer)) escape(value.place);
  if (value.closure) {
    for (const Place& place : value.closure->captured) escape(place);
  }
  for (const auto& [key, member] : value.members) {
    if (!points_to_const(key)) lose(member);
  }
}

Value Memory::join(const Value& one, const Value& other) {
  if (one == other) return one;
  if (!one.is(Kind::aggregate) || !other.is(Kind::aggregate)) {
    lose(one);
    lose(other);
    return {};
  }
  const bool is_as_long = one.length == other.length;
  Value both{.kind = Kind::aggregate,
             .shape = one.shape == other.shape ? one.shape : Shape::record,
             .is_zeroed = one.is_zeroed && other.is_zeroed && is_as_long,
             .length = is_as_long ? one.length : std::nullopt,
             .origin = one.origin};
  for (const Value* side : {&one, &other}) {
    for (const Key& key : side->members | std::views::keys) {
      if (both.members.contains(key)) continue;
      const bool is_lost = points_to_const(key) && one.member(key) != other.member(key);
      both.members[key] = is_lost ? Value{} : join(one.member(key), other.member(key));
    }
  }
  return both;
}

void Memory::join(Locals& into, const Locals& other) {
  if (!other.is_reachable) return;
  if (!into.is_reachable) {
    into = other;
    return;
  }
  Locals both{.is_reachable = true};
  for (const auto& [variable, value] : into.values) {
    const auto found = other.values.find(variable);
    if (found != other.values.end()) both.values[variable] = join(value, found->second);
  }
  for (const Locals* side : {&std::as_const(into), &other}) {
    for (const auto& [variable, value] : side->values) {
      if (!both.values.contains(variable)) lose(value);
    }
  }
  into = std::move(both);
}

Value Memory::snapshot(const Value& value) const {
  std::size_t budget = max_value_size;
  return snapshot(value, 0, budget);
}

Value Memory::snapshot(const Value& value, int depth, std::size_t& budget) const {
  if (budget == 0 || depth > max_pointer_depth) return {};
  --budget;
  if (value.is(Kind::aggregate)) {
    Value copy = value;
    for (Value& member : copy.members | std::views::values) member = snapshot(member, depth, budget);
    return copy;
  }
  if (!value.is(Kind::pointer)) return value;

  const std::optional<std::size_t> first =
      value.place.path.empty() ? std::nullopt : index_in(value.place.path.back());
  const Value array = first ? read(value.place.parent()) : Value{};
  if (first == 0U) return snapshot(array, depth + 1, budget);
  Value elements{.kind = Kind::aggregate};
  elements.members["0"] = snapshot(read(value.place), depth + 1, budget);
  for (const auto& [key, element] : array.members) {
    if (index_in(key) > first)
      elements.members[std::to_string(*index_in(key) - *first)] = snapshot(element, depth + 1, budget);
  }
  return elements;
}

}  // namespace core::flow
