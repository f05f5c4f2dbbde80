#include "core/host/namesakes.hpp"

#include <algorithm>

#include "core/host/resemblance.hpp"
#include "core/layout/member_names.hpp"

namespace core {
namespace {

double likeness_of(const MemberLayout& ours, const HostMember& theirs) {
  return resemblance(SplitName{ours.field->name}, SplitName{theirs.type->name});
}

}  // namespace

std::vector<HostMember> named_in(const Enclosure& scope, const std::string& name) {
  std::vector<HostMember> found = members_of(scope.record);
  std::erase_if(found, [&, plain = plain_name(name)](const HostMember& each) {
    return each.offset < scope.begin || each.offset >= scope.end || plain_name(each.type->name) != plain;
  });
  return found;
}

std::vector<HostMember> namesakes_of(const MemberLayout& member, Bytes offset, const Enclosure& scope) {
  std::vector<HostMember> namesakes = named_in(scope, member.field->name);
  // The place of a bit-field is that of its unit in the shader, and of its bits in C++.
  if (member.first_bit ||
      std::ranges::any_of(namesakes, [](const HostMember& each) { return each.type->is_bit_field; }))
    namesakes.clear();
  // A number and a vector that have one name, in two places, are two things.
  std::erase_if(namesakes, [&](const HostMember& each) {
    const bool is_one_number = each.type->children.empty() || count_alike_scalars(*each.type) == 1;
    return each.offset != offset && is_one_number != (scalars_in(*member.layout->type) == 1);
  });
  return namesakes;
}

std::uint64_t scalars_in(const Type& type) {
  if (type.kind == TypeKind::array) return type.length.value_or(0) * scalars_in(*type.element);
  return type.kind == TypeKind::structure ? 0 : type.rows * type.columns;
}

std::optional<Neighbourhood::Later> Neighbourhood::later_namesake() const {
  for (const MemberLayout& later : holder->members) {
    if (later.offset <= member->offset || is_padding_name(later.field->name)) continue;
    const std::vector<HostMember> namesakes = namesakes_of(later, offset_of(later), scope);
    if (namesakes.size() == 1 && namesakes.front().offset >= offset_of(*member))
      return Later{namesakes.front(), offset_of(later)};
  }
  return std::nullopt;
}

std::optional<Neighbourhood::Later> Neighbourhood::moved_up(Bytes end) const {
  if (const std::optional<Later> later = later_namesake(); later && later->host.offset < end) return later;
  for (const HostMember& theirs : host_members_from_here()) {
    if (theirs.offset >= end) break;
    const double likeness = likeness_of(*member, theirs);
    if (likeness == 1) continue;  // the usual case, and no name is more alike
    for (const MemberLayout& later : holder->members) {
      if (later.offset > member->offset && offset_of(later) + later.layout->size.value_or(0) > theirs.end() &&
          likeness_of(later, theirs) > likeness && named_in(scope, later.field->name).empty())
        return Later{theirs, offset_of(later)};
    }
  }
  return std::nullopt;
}

std::optional<HostMember> Neighbourhood::moved_down_by_likeness() const {
  const std::vector<HostMember> theirs = host_members_from_here();
  if (theirs.size() < 2) return std::nullopt;
  const double likeness = likeness_of(*member, theirs[1]);
  const auto is_more_alike = [&](const MemberLayout& each) { return likeness_of(each, theirs[1]) > likeness; };
  if (likeness == 0 || likeness_of(*member, theirs[0]) > 0 ||
      std::ranges::any_of(holder->members, is_more_alike))
    return std::nullopt;
  return theirs[1];
}

std::optional<HostMember> Neighbourhood::swapped_by_likeness() const {
  const std::vector<HostMember> theirs = host_members_from_here();
  const auto next = std::ranges::find_if(
      holder->members, [this](const MemberLayout& each) { return each.offset > member->offset; });
  if (theirs.size() < 2 || next == holder->members.end() || theirs[1].offset != offset_of(*next) ||
      theirs[1].type->size != member->layout->size)
    return std::nullopt;
  constexpr double clearly_alike = 0.5;
  const bool is_crossed = likeness_of(*member, theirs[0]) == 0 && likeness_of(*next, theirs[1]) == 0 &&
                          likeness_of(*member, theirs[1]) > clearly_alike &&
                          likeness_of(*next, theirs[0]) > clearly_alike;
  return is_crossed ? std::optional{theirs[1]} : std::nullopt;
}

/// Empty unless one starts where this member does.
std::vector<HostMember> Neighbourhood::host_members_from_here() const {
  const std::vector<HostMember> all = members_of(scope.record);
  return {std::ranges::find(all, offset_of(*member), &HostMember::offset), all.end()};
}

}  // namespace core
