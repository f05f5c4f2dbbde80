#include "core/diff/changes.hpp"

#include <algorithm>

namespace core {

bool LayoutChange::moves_bytes() const {
  const auto is_more_than_a_name = [](const MemberChange& member) {
    return member.kind != MemberChangeKind::renamed;
  };
  return (size_before && size_after && size_before != size_after) ||
         std::ranges::any_of(members, is_more_than_a_name);
}

bool Changes::has_moves() const {
  const auto moves_bytes = [](const StructChange& each) {
    return std::ranges::any_of(each.layouts, &LayoutChange::moves_bytes, &LayoutGroup::change);
  };
  return !slots.empty() || std::ranges::any_of(structs, moves_bytes);
}

PathSet Changes::affected_shaders() const {
  PathSet shaders;
  for (const StructChange& each : structs) shaders.insert_range(each.shaders);
  for (const SlotChange& each : slots) shaders.insert_range(each.shaders);
  return shaders;
}

}  // namespace core
