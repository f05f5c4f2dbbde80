// The buffers that two stages both read.
#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/layout/layout_numbers.hpp"
#include "core/layout/member_names.hpp"
#include "core/stages/stage_link.hpp"

namespace core {
namespace {

bool are_one_buffer(const Resource& a, const Resource& b, const LinkTraits& link) {
  if (!a.layout || !b.layout || a.is_raw || b.is_raw) return false;
  const bool has_one_name = a.layout->name == b.layout->name;
  if (a.kind == ResourceKind::push_constant && b.kind == ResourceKind::push_constant) {
    // Each stage can have a range of its own.
    const auto start_of = [](const Resource& each) {
      return each.layout->root->members.empty() ? std::nullopt : each.layout->root->members.front().offset;
    };
    return start_of(a) < b.layout->size && start_of(b) < a.layout->size;
  }
  const Slot& slot = a.slot;
  const bool has_one_slot = slot.index && slot.index == b.slot.index && slot.space == b.slot.space &&
                            slot.slot_class == b.slot.slot_class && !slot.automatic && !b.slot.automatic;
  if (a.kind != b.kind) return false;
  if (link.matches_names) return has_one_slot || has_one_name;
  return has_one_slot && (!link.has_slots_per_stage || has_one_name);
}

std::vector<const Resource*> buffers_of(const StageRef& stage) {
  std::vector<const Resource*> buffers;
  for (const std::size_t index : stage.use().resources.value_or(std::vector<std::size_t>{}))
    buffers.push_back(&stage.shader->resources[index]);
  return buffers;
}

/// The members that are no structs, with a known offset.
std::vector<LayoutNumber> leaves_of(const BufferLayout& buffer) {
  std::vector<LayoutNumber> leaves = numbers_of(*buffer.root);
  std::erase_if(leaves, [](const LayoutNumber& number) {
    const TypeKind kind = number.member->layout->innermost().type->kind;
    return number.kind != LayoutNumber::Kind::offset || !number.value || kind == TypeKind::structure ||
           kind == TypeKind::unknown || may_be_padding(number.member->field->name);
  });
  return leaves;
}

/// Under two names, bytes may be split up differently on purpose; only an integer is never a float.
bool contradict(const LayoutNumber& ours, const LayoutNumber& theirs) {
  const TypeLayout& here = ours.member->layout->innermost();
  const TypeLayout& there = theirs.member->layout->innermost();
  const Type& a = *here.type;
  const Type& b = *there.type;
  if (ours.path == theirs.path && ours.value == theirs.value) {
    const bool is_matrix = a.kind == TypeKind::matrix || b.kind == TypeKind::matrix;
    if (a.scalar != b.scalar ||
        (is_matrix && (a.rows != b.rows || a.columns != b.columns || here.row_major != there.row_major)))
      return true;
  }
  const bool overlap = *ours.value < *theirs.value + there.size.value_or(0) &&
                       *theirs.value < *ours.value + here.size.value_or(0);
  return overlap && is_floating(a) != is_floating(b);
}

std::string type_text(const LayoutNumber& number) {
  const TypeLayout& layout = *number.member->layout;
  return (layout.innermost().row_major ? "row-major " : "") + layout.type->name;
}

/// Whatever the two arrays are called, one struct at one place must have one stride.
bool step_differently(const MemberLayout& ours, const MemberLayout& theirs) {
  const TypeLayout& a = *ours.layout;
  const TypeLayout& b = *theirs.layout;
  return ours.offset && ours.offset == theirs.offset && a.element && b.element && a.stride && b.stride &&
         a.stride != b.stride && a.element->type->kind == TypeKind::structure &&
         a.element->type->name == b.element->type->name;
}

std::optional<Mismatch> compare(const Resource& ours, const Resource& theirs, const StageRef& earlier,
                                const StageRef& later) {
  const std::string here = "in " + later.name();
  const std::string there = "in " + earlier.name();
  const auto mismatch = [&](const MemberLayout* member, const MemberLayout* other, std::string message) {
    if (ours.layout->packing != theirs.layout->packing)
      message += fmt::format("; the rules are {} and {}", ours.layout->packing, theirs.layout->packing);
    const auto range_of = [](const MemberLayout* each, const Resource& buffer) {
      return each != nullptr && each->field->name_range ? each->field->name_range : buffer.name_range;
    };
    return Mismatch{
        MismatchKind::block,
        range_of(member, ours),
        std::move(message),
        {range_of(other, theirs), fmt::format("{} as {} declares it", theirs.layout->name, earlier.name())}};
  };
  for (const LayoutDifference& difference : differences(*ours.layout, *theirs.layout)) {
    if (difference.here.member != nullptr && may_be_padding(difference.here.member->field->name)) continue;
    const std::vector<LayoutNumber> numbers = numbers_of(*theirs.layout);
    return mismatch(difference.here.member,
                    std::ranges::find(numbers, difference.here.path, &LayoutNumber::path)->member,
                    difference.describe(here, there));
  }
  for (const MemberLayout& member : ours.layout->root->members) {
    for (const MemberLayout& other : theirs.layout->root->members) {
      if (!step_differently(member, other)) continue;
      return mismatch(&member, &other,
                      fmt::format("each {} takes {} bytes {} and {} {}", member.layout->element->type->name,
                                  *member.layout->stride, here, *other.layout->stride, there));
    }
  }
  const std::vector<LayoutNumber> others = leaves_of(*theirs.layout);
  for (const LayoutNumber& leaf : leaves_of(*ours.layout)) {
    const auto other =
        std::ranges::find_if(others, [&leaf](const LayoutNumber& each) { return contradict(leaf, each); });
    if (other == others.end()) continue;
    return mismatch(leaf.member, other->member,
                    fmt::format("'{}' is {} at byte {} {}, and '{}' is {} at {} {}", leaf.path, type_text(leaf),
                                *leaf.value, here, other->path, type_text(*other), *other->value, there));
  }
  return std::nullopt;
}

}  // namespace

std::vector<Mismatch> block_mismatches(const StageRef& earlier, const StageRef& later) {
  std::vector<Mismatch> found;
  const LinkTraits& link = later.shader->target_traits().link;
  const std::vector<const Resource*> before = buffers_of(earlier);
  const std::vector<const Resource*> after = buffers_of(later);
  // A stage that has two views of one binding reads it in several ways on purpose.
  const auto views_in = [&link](const std::vector<const Resource*>& all, const Resource& buffer) {
    return std::ranges::count_if(all,
                                 [&](const Resource* each) { return are_one_buffer(*each, buffer, link); });
  };
  for (const Resource* ours : after) {
    for (const Resource* theirs : before) {
      if (ours == theirs || !are_one_buffer(*ours, *theirs, link) || views_in(before, *ours) > 1 ||
          views_in(after, *ours) > 1)
        continue;
      if (std::optional<Mismatch> mismatch = compare(*ours, *theirs, earlier, later))
        found.push_back(std::move(*mismatch));
    }
  }
  return found;
}

}  // namespace core
