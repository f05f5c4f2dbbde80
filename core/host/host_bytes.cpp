#include "core/host/host_bytes.hpp"

#include <algorithm>

#include "core/base/text.hpp"

namespace core {
namespace {

const HostType& first_scalar(const HostType& type) {
  const HostType* inner = &type;
  while (!inner->children.empty()) inner = &inner->children.front();
  return *inner;
}

bool has_only(const HostType& type, const HostType& scalar) {
  if (type.children.empty()) return type.kind == scalar.kind && type.size == scalar.size && !type.is_bit_field;
  Bytes end = 0;
  for (const HostType& child : type.children) {
    if (child.offset > end || !has_only(child, scalar)) return false;
    end = std::max(end, child.offset + child.size);
  }
  return type.kind == HostKind::array || end == type.size;
}

void add_parts(std::vector<HostPart>& out, const HostPart& outer, Bytes offset, bool is_inside_vector) {
  const HostType& type = *outer.part.type;
  out.push_back(outer);
  for (const HostType& child : type.children) {
    HostMember inner{&child, outer.part.offset + child.offset};
    if (type.kind == HostKind::array && type.stride > 0)
      inner.offset += (offset - outer.part.offset) / type.stride * type.stride;
    const bool is_unsized = child.kind == HostKind::array && child.length == 0;
    if (offset < inner.offset || (offset >= inner.end() && !is_unsized)) continue;
    const bool is_named = !is_inside_vector && !child.name.empty() && !child.path.empty();
    add_parts(out, {inner, is_named ? inner : outer.owner}, offset,
              is_inside_vector || (!child.name.empty() && is_vector_like(child)) ||
                  (child.name.empty() && type.kind == HostKind::array && is_vector_like(child)));
  }
}

}  // namespace

std::vector<HostPart> parts_at(const HostMember& whole, Bytes offset) {
  std::vector<HostPart> parts;
  if (offset >= whole.offset) add_parts(parts, {whole, whole}, offset, false);
  return parts;
}

std::vector<HostMember> members_of(const HostMember& record) {
  std::vector<HostMember> members;
  if (record.type->kind != HostKind::record) return members;
  for (const HostType& child : record.type->children) {
    const HostMember member{&child, record.offset + child.offset};
    if (child.name.empty()) {
      members.append_range(members_of(member));
    } else {
      members.push_back(member);
    }
  }
  return members;
}

bool is_vector_like(const HostType& type) {
  if (type.children.empty() || type.size > 32) return false;
  if (type.kind == HostKind::array) return type.length <= 4 && type.children.front().children.empty();
  const std::vector<HostMember> members = members_of({&type, 0});
  if (members.size() == 1) return is_vector_like(*members.front().type);
  const auto has_name = [&members](std::string_view name) {
    return std::ranges::any_of(members,
                               [name](const HostMember& each) { return lowercase(each.type->name) == name; });
  };
  const auto is_short = [](const HostMember& each) { return each.type->name.size() == 1 || each.offset == 0; };
  return ((has_name("x") && has_name("y")) || (has_name("r") && has_name("g"))) &&
         std::ranges::all_of(members, is_short);
}

std::optional<std::uint64_t> count_alike_scalars(const HostType& type) {
  const HostType& scalar = first_scalar(type);
  if (scalar.size == 0 || !has_only(type, scalar)) return std::nullopt;
  return type.size / scalar.size;
}

}  // namespace core
