#include "core/host/bindings/value.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include "core/base/text.hpp"

namespace core::flow {

Place Place::operator/(Key key) const {
  Place inner = *this;
  if (inner) inner.path.push_back(std::move(key));
  return inner;
}

Place Place::parent() const {
  Place outer = *this;
  if (!outer.path.empty()) outer.path.pop_back();
  return outer;
}

bool Value::operator==(const Value& other) const {
  const auto parts = [](const Value& v) {
    return std::tie(v.kind, v.shape, v.is_zeroed, v.number, v.length, v.members, v.literals, v.place,
                    v.closure);
  };
  return parts(*this) == parts(other);
}

std::optional<std::int64_t> Value::integer() const {
  if (is(Kind::integer) || (is(Kind::aggregate) && is_zeroed && members.empty())) return number;
  return std::nullopt;
}

std::vector<SourceRange> Value::file_names() const {
  std::vector<SourceRange> found = literals;
  std::erase_if(found, [](const SourceRange& literal) {
    const std::string_view name = last_name_in(literal.text());
    return name.empty() || name.ends_with('.') || !name.substr(1).contains('.');
  });
  return found;
}

Value Value::member(const Key& key) const {
  if (is(Kind::text)) return *this;
  if (key == any_index) return {};
  if (is(Kind::shared)) return {.kind = Kind::shared, .place = place / key};
  if (const auto found = members.find(key); found != members.end()) return found->second;
  const std::optional<std::size_t> index = index_in(key);
  // A member that was given by position may be the one that is asked for by name, and the other way round.
  const bool may_be_given = std::ranges::any_of(members | std::views::keys, [&index](const Key& each) {
    return index_in(each).has_value() != index.has_value();
  });
  const bool is_past_end = index && shape != Shape::braces && length && *index >= *length;
  return is_zeroed && !may_be_given && !is_past_end ? zeroed() : Value{};
}

Value Value::field(const Key& name, std::size_t position) const {
  for (const Key& key : {name, std::to_string(position)}) {
    if (const auto found = members.find(key); found != members.end()) return found->second;
  }
  // Every struct that is read starts with an integer. Anything else there makes it a copy, or a list of them.
  const auto first = members.find("0");
  const bool is_plain = first == members.end() || first->second.is(Kind::integer);
  return is_zeroed && is_plain ? zeroed() : Value{};
}

Value& Value::open(const Key& key) {
  // A loader gave the stage of a pipeline, and now the program sets another of its members.
  if (is(Kind::text)) *this = {.kind = Kind::aggregate, .members = {{"module", *this}}};
  if (!is(Kind::aggregate)) *this = {.kind = Kind::aggregate};
  return members.contains(key) ? members[key] : members.emplace(key, member(key)).first->second;
}

Value integer_value(std::optional<std::int64_t> number) {
  return number ? Value{.kind = Kind::integer, .number = *number} : Value{};
}

Value pointer_to(Place place) {
  return place ? Value{.kind = Kind::pointer, .place = std::move(place)} : Value{};
}

Value zeroed() { return {.kind = Kind::aggregate, .is_zeroed = true}; }

Value empty_braces() {
  return {.kind = Kind::aggregate, .shape = Shape::braces, .is_zeroed = true, .length = 0};
}

Value shape_of(const Value& value) {
  if (value.shape == Shape::record || value.shape == Shape::braces) return {};
  return {.kind = Kind::aggregate,
          .shape = value.shape,
          .length = value.shape == Shape::vector ? std::nullopt : value.length};
}

std::optional<std::size_t> index_in(const Key& key) { return parse_decimal(key); }

}  // namespace core::flow
