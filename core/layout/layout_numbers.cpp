#include "core/layout/layout_numbers.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

namespace core {
namespace {

using Kind = LayoutNumber::Kind;

void add_strides(std::vector<LayoutNumber>& out, const TypeLayout& layout, LayoutNumber number) {
  if (layout.element) {
    LayoutNumber inner = number;
    inner.path += "[]";
    add_strides(out, *layout.element, std::move(inner));
  }
  // The stride of an array of one is never used.
  if (layout.element ? layout.type->length == 1 : !layout.stride) return;
  number.kind = layout.element ? Kind::array_stride : Kind::matrix_stride;
  number.value = layout.stride;
  number.repeated = layout.element.get();
  out.push_back(std::move(number));
}

void add_members(std::vector<LayoutNumber>& out, const TypeLayout& layout, const LayoutNumber& owner) {
  const MemberLayout* previous = nullptr;
  for (const MemberLayout& member : layout.members) {
    const LayoutNumber offset{
        .path = owner.path.empty() ? member.field->name : owner.path + "." + member.field->name,
        .value = owner.value && member.offset ? std::optional{*owner.value + *member.offset} : std::nullopt,
        .depth = owner.member == nullptr ? 0 : owner.depth + 1,
        .member = &member,
        .previous = std::exchange(previous, &member)};
    out.push_back(offset);
    add_members(out, member.layout->innermost(), offset);
    add_strides(out, *member.layout, offset);
  }
}

/// The usual case, which needs no paths: the same members, with the same numbers.
bool is_alike(const TypeLayout& one, const TypeLayout& other) {
  const auto are_alike = [](const MemberLayout& here, const MemberLayout& there) {
    return here.offset == there.offset && here.field->name == there.field->name &&
           is_alike(*here.layout, *there.layout);
  };
  if (one.stride != other.stride || !one.element != !other.element) return false;
  return one.element ? is_alike(*one.element, *other.element)
                     : std::ranges::equal(one.members, other.members, are_alike);
}

}  // namespace

std::vector<LayoutNumber> numbers_of(const TypeLayout& layout) {
  std::vector<LayoutNumber> numbers;
  add_members(numbers, layout, {.value = 0});
  return numbers;
}

std::vector<LayoutNumber> numbers_of(const BufferLayout& buffer) {
  std::vector<LayoutNumber> numbers = numbers_of(*buffer.root);
  if (buffer.is_element)
    numbers.push_back({.kind = Kind::element_size, .value = buffer.size, .repeated = buffer.root.get()});
  return numbers;
}

std::string LayoutDifference::describe(std::string_view place, std::string_view other_place) const {
  const std::string name = here.member != nullptr ? here.member->field->name : here.repeated->type->name;
  switch (here.kind) {
    case Kind::offset:
      return fmt::format("'{}' is at byte {} {} and at {} {}", name, *here.value, place, there, other_place);
    case Kind::element_size:
      return fmt::format("each {} takes {} bytes {} and {} {}", name, *here.value, place, there, other_place);
    default:
      return fmt::format("the {} stride of '{}' is {} {} and {} {}",
                         here.kind == Kind::array_stride ? "array" : "matrix", name, *here.value, place, there,
                         other_place);
  }
}

std::vector<LayoutDifference> differences(const BufferLayout& here, const BufferLayout& there) {
  if (is_alike(*here.root, *there.root) && here.size == there.size) return {};
  // By name, since an #if can give the two different members. Namesakes, such as unnamed bit-fields, pair in
  // order.
  std::multimap<std::pair<std::string, Kind>, std::optional<Bytes>> theirs;
  for (LayoutNumber& number : numbers_of(there))
    theirs.emplace(std::pair{std::move(number.path), number.kind}, number.value);
  std::vector<LayoutDifference> found;
  for (LayoutNumber& number : numbers_of(here)) {
    const auto [first, last] = theirs.equal_range({number.path, number.kind});
    if (first == last) continue;
    const std::optional<Bytes> other = theirs.extract(first).mapped();
    if (number.value && other && number.value != other) found.push_back({std::move(number), *other});
  }
  return found;
}

}  // namespace core
