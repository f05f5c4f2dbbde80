#include "core/model/layout.hpp"

#include <algorithm>

namespace core {

const std::vector<PackingChoice>& packing_choices() {
  static const std::vector<PackingChoice> choices = [] {
    std::vector<PackingChoice> all = {{"std140EnhancedLayout", Packing::std140},
                                      {"std430EnhancedLayout", Packing::std430},
                                      {"scalarEnhancedLayout", Packing::scalar},
                                      {"hlslCbufferPackOffset", Packing::hlsl_cbuffer}};
    const std::vector<PackingChoice> variants = all;
    for (const std::string_view name : enum_names<Packing>) {
      const Packing packing = *from_name<Packing>(name);
      // A packing that has an offset-keeping variant drops explicit offsets itself.
      all.push_back({name, packing, !std::ranges::contains(variants, packing, &PackingChoice::packing)});
    }
    return all;
  }();
  return choices;
}

const MemberLayout* TypeLayout::find_member(std::string_view name) const {
  const auto found = std::ranges::find(
      members, name, [](const MemberLayout& member) -> std::string_view { return member.field->name; });
  return found == members.end() ? nullptr : &*found;
}

const MemberLayout* TypeLayout::unsized_tail() const {
  return !members.empty() && members.back().layout->type->is_unsized_array() ? &members.back() : nullptr;
}

Bytes component_size(const TypeLayout& layout) {
  const Type& type = *layout.type;
  const Scalar scalar = type.kind == TypeKind::pointer ? Scalar::uint64 : type.scalar;
  if (scalar == Scalar::boolean && *layout.size < size_of(scalar) * type.rows * type.columns) return 1;
  return size_of(scalar);
}

void measure_padding(TypeLayout& layout) {
  std::vector<MemberLayout*> placed;
  for (MemberLayout& member : layout.members) {
    member.padding_after.reset();
    if (member.offset) placed.push_back(&member);
  }
  std::ranges::stable_sort(placed, {}, [](const MemberLayout* member) { return *member->offset; });

  for (std::size_t at = 0; at < placed.size(); ++at) {
    MemberLayout& member = *placed[at];
    // A member of unknown offset may sit in what looks like a hole.
    const bool next_is_unplaced = &member != &layout.members.back() && !std::next(&member)->offset;
    const std::optional<Bytes> next = at + 1 < placed.size() ? placed[at + 1]->offset : layout.size;
    if (next_is_unplaced || !next || !member.layout->size) continue;
    const Bytes end = *member.offset + *member.layout->size;
    member.padding_after = *next > end ? *next - end : 0;
  }
}

}  // namespace core
