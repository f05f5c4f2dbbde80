#include "core/diff/layout_diff.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/diff/matching.hpp"

namespace core {
namespace {

template <class T>
bool differ(const std::optional<T>& before, const std::optional<T>& after) {
  return before && after && before != after;
}

/// What the bytes mean, whatever the type is called. Structs are compared apart. Empty when it is unknown.
std::string shape_of(const Type& type) {
  switch (type.kind) {
    case TypeKind::unknown: return {};
    case TypeKind::structure: return "struct";
    case TypeKind::pointer: return "pointer";
    case TypeKind::resource: return "handle";
    case TypeKind::array: {
      const std::string element = shape_of(*type.element);
      return element.empty() || !type.length ? "" : fmt::format("{}[{}]", element, *type.length);
    }
    default: return fmt::format("{} {}x{}", std::to_underlying(type.scalar), type.rows, type.columns);
  }
}

std::vector<MemberLayout> data_members_of(const LayoutRef& layout) {
  static const Field element{.name = "element"};
  if (layout->type->kind != TypeKind::structure) return {{.field = &element, .layout = layout, .offset = 0}};
  std::vector<MemberLayout> members = layout->members;
  std::erase_if(members, [](const MemberLayout& member) {
    return !member.layout->type->holds_data && member.layout->size.value_or(0) == 0;
  });
  return members;
}

MemberState state_of(const MemberLayout& member, const std::vector<MemberLayout>& all) {
  const TypeLayout& layout = *member.layout;
  const TypeLayout& inner = layout.innermost();
  return {.name = member.field->name,
          .type = layout.type->name,
          .position = static_cast<std::size_t>(&member - all.data()),
          .offset = member.offset,
          .size = layout.size,
          .stride = layout.element ? layout.stride : std::nullopt,
          .matrix_stride = inner.stride,
          .row_major = inner.stride && inner.row_major,
          .first_bit = member.first_bit,
          .bit_count = member.field->bit_width};
}

bool is_repacked(const MemberState& before, const MemberState& after) {
  return differ(before.size, after.size) || differ(before.stride, after.stride) ||
         differ(before.matrix_stride, after.matrix_stride) ||
         (before.matrix_stride && after.matrix_stride && before.row_major != after.row_major);
}

bool is_placed_alike(const Field& before, const Field& after) {
  const auto bytes_of = [](const ExplicitOffset& offset) { return offset.bytes; };
  return before.offset.transform(bytes_of) == after.offset.transform(bytes_of) && before.align == after.align;
}

LayoutRef without_elements(const LayoutRef& layout) {
  return layout->element ? without_elements(layout->element) : layout;
}

class BufferDiff {
 public:
  BufferDiff(const BufferLayout& before, const BufferLayout& after)
      : has_no_offsets_(before.placed_by == PlacedBy::driver && after.placed_by == PlacedBy::driver),
        keeps_packing_(before.packing == after.packing) {
    compare(before.root, after.root, {.size_before = before.size, .size_after = after.size});
  }

  std::vector<ChangedStruct> take() { return std::move(changed_); }

 private:
  /// Says whether it, or a struct in it, has changed. `change` comes with the sizes.
  bool compare(const LayoutRef& before, const LayoutRef& after, LayoutChange change) {
    const std::vector<MemberLayout> olds = data_members_of(before);
    const std::vector<MemberLayout> news = data_members_of(after);
    const Matching<MemberLayout> matching = match(olds, news);
    // A member that cannot be read would seem to have come or gone.
    const bool are_whole = has_no_offsets_ || (why_unplaced(*before).empty() && why_unplaced(*after).empty());
    const auto add_removed_from = [&](std::size_t at) {
      for (; are_whole && at < olds.size() && matching.new_of(olds[at]) == nullptr; ++at)
        change.members.push_back({MemberChangeKind::removed, state_of(olds[at], olds), std::nullopt});
    };

    bool holds_change = false;
    bool is_edited = !keeps_packing_ || olds.size() != news.size();
    add_removed_from(0);
    for (const MemberLayout& member : news) {
      const MemberState now = state_of(member, news);
      const MemberLayout* old = matching.old_of(member);
      if (old == nullptr) {
        is_edited = true;
        if (are_whole) change.members.push_back({MemberChangeKind::added, std::nullopt, now});
        continue;
      }
      const MemberState then = state_of(*old, olds);
      const bool inner_has_changed = compare_inner(*old, member);
      holds_change |= inner_has_changed;
      is_edited |= then.position != now.position || !is_placed_alike(*old->field, *member.field);
      if (const auto kind = kind_of_change(*old, member, then, now, inner_has_changed)) {
        change.members.push_back({*kind, then, now});
        const bool is_pushed = *kind == MemberChangeKind::moved;
        const bool is_cause = inner_has_changed && (is_pushed || *kind == MemberChangeKind::repacked);
        if (is_cause) change.follows.insert(member.layout->innermost().type->name);
        is_edited |= !is_cause && !is_pushed;
      }
      add_removed_from(then.position + 1);
    }
    if (is_edited) change.follows.clear();
    if (change.members.empty() && !change.moves_bytes()) return holds_change;
    changed_.push_back({before->type.get(), after->type.get(), std::move(change)});
    return true;
  }

  static Matching<MemberLayout> match(const std::vector<MemberLayout>& olds,
                                      const std::vector<MemberLayout>& news) {
    Matching<MemberLayout> matching{olds, news};
    matching.by([](const MemberLayout& member) { return "." + member.field->name; });
    // Another name for the same bytes.
    matching.by([](const MemberLayout& member) {
      const std::string shape = shape_of(*member.layout->type);
      if (!member.offset || shape.empty()) return std::string{};
      return fmt::format("{} {} {} {} {} {} {}", shape, *member.offset, member.layout->size.value_or(0),
                         member.layout->stride.value_or(0), member.layout->innermost().row_major,
                         member.first_bit.value_or(0), member.field->bit_width.value_or(0));
    });
    return matching;
  }

  bool compare_inner(const MemberLayout& old_member, const MemberLayout& new_member) {
    const LayoutRef before = without_elements(old_member.layout);
    const LayoutRef after = without_elements(new_member.layout);
    if (before->type->kind != TypeKind::structure || after->type->kind != TypeKind::structure) return false;
    const auto [known, is_new] = compared_.try_emplace({before.get(), after.get()});
    if (is_new)
      known->second = compare(before, after, {.size_before = before->size, .size_after = after->size});
    return known->second;
  }

  [[nodiscard]] std::optional<MemberChangeKind> kind_of_change(const MemberLayout& before,
                                                               const MemberLayout& after,
                                                               const MemberState& then, const MemberState& now,
                                                               bool inner_has_changed) const {
    using enum MemberChangeKind;
    if (then.name != now.name) return renamed;
    const std::string old_shape = shape_of(*before.layout->type);
    const std::string new_shape = shape_of(*after.layout->type);
    const bool has_other_shape = !old_shape.empty() && !new_shape.empty() && old_shape != new_shape;
    if (has_other_shape || then.bit_count != now.bit_count ||
        (then.type != now.type && (has_no_offsets_ || inner_has_changed)))
      return retyped;
    if (is_repacked(then, now)) return repacked;
    if (differ(then.offset, now.offset) || differ(then.first_bit, now.first_bit)) return moved;
    return std::nullopt;
  }

  bool has_no_offsets_;  // by design, so that only names and types can be compared
  bool keeps_packing_;
  std::map<std::pair<const TypeLayout*, const TypeLayout*>, bool> compared_;
  std::vector<ChangedStruct> changed_;
};

}  // namespace

std::vector<ChangedStruct> changed_structs(const BufferLayout& before, const BufferLayout& after) {
  return BufferDiff{before, after}.take();
}

std::string why_unplaced(const TypeLayout& layout) {
  const auto or_plain = [](const std::string& why) { return why.empty() ? "it cannot be laid out" : why; };
  if (layout.type->is_unsized_array()) return why_unplaced(*layout.element);
  const auto unplaced = std::ranges::find_if(layout.members, [](const MemberLayout& member) {
    return !member.offset && member.layout->type->holds_data;
  });
  if (unplaced != layout.members.end()) return or_plain(unplaced->why_unknown);
  if (layout.size) return {};
  const MemberLayout* tail = layout.unsized_tail();
  return tail != nullptr ? why_unplaced(*tail->layout) : or_plain(layout.why_unknown);
}

}  // namespace core
