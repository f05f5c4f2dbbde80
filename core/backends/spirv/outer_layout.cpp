#include "core/backends/spirv/outer_layout.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

#include "core/base/limits.hpp"
#include "core/layout/layout_engine.hpp"

namespace core::spirv {
namespace {

using spv::Decoration;

/// Vulkan's "improperly straddle".
bool straddles(Bytes offset, Bytes size) { return offset % 16 != 0 && offset % 16 + size > 16; }

bool holds_unknown(const Type& type) {
  return type.kind == TypeKind::unknown || (type.element && holds_unknown(*type.element)) ||
         std::ranges::any_of(type.fields, [](const Field& field) { return holds_unknown(*field.type); });
}

class OuterLayout {
 public:
  OuterLayout(LayoutEdits edits, const ModuleIndex& index, const EngineTypes& types)
      : edits_(std::move(edits)), index_(&index), types_(&types) {}

  Result<LayoutEdits> run() {
    for (const Instruction& type : index_->globals()) {
      const bool holds_edited = std::ranges::any_of(parts_of(type), [this](Id part) { return room_for(part); });
      if (!holds_edited || edits_.footprints.contains(type.id) || !index_->is_laid_out(type)) continue;
      if (holds_unknown(*types_->at(type.id)))
        return fail("a struct that holds it has a member whose size is not known");
      if (is_array(type)) {
        restride(type);
      } else {
        move_members(type);
      }
      if (room_for(type.id)->size > limits::buffer_bytes)
        return fail("a buffer that holds it would be larger than the limit of 4 GiB");
    }
    for (const Instruction& type : index_->globals()) {
      if (type.opcode == spv::Op::OpTypePointer && room_for(type.operands[1]) &&
          index_->decoration({type.id}, Decoration::ArrayStride)) {
        edits_.types[type.id] = {type.id, type.id, {}, {}, stride_of(type.id, type.operands[1])};
      }
    }
    return std::move(edits_);
  }

 private:
  /// Null for a type that stays as it is.
  [[nodiscard]] const Footprint* room_for(Id type) const {
    if (edits_.footprints.contains(type)) return &edits_.footprints.at(type);
    return holders_.contains(type) ? &holders_.at(type) : nullptr;
  }

  /// No rule demands a greater alignment than std140.
  [[nodiscard]] LayoutRef under_std140(Id type) const {
    return lay_out(types_->at(type), {.packing = Packing::std140, .keeps_explicit_offsets = false});
  }

  [[nodiscard]] static Bytes kept_alignment(Bytes position, const TypeLayout& std140) {
    return alignment_of(position, std::bit_ceil(std140.alignment.value_or(1)));
  }

  [[nodiscard]] Bytes present(Decorated target, Decoration kind) const {
    return index_->decoration(target, kind).value_or(0);
  }

  /// Without padding at the end. `member` carries the decorations of any matrix inside.
  [[nodiscard]] Bytes present_size(Id id, Decorated member, const TypeLayout& shape) const {
    const Type& type = *shape.type;
    const std::span<const Id> parts = parts_of(index_->definition(id));
    if (type.kind == TypeKind::matrix)
      return present(member, Decoration::MatrixStride) * (shape.row_major ? type.rows : type.columns);
    if (shape.element) {
      return all_but_last(type, present({id}, Decoration::ArrayStride)) +
             present_size(parts[0], member, *shape.element);
    }
    Bytes size = parts.empty() ? shape.size.value_or(0) : 0;
    for (std::uint32_t at = 0; at < parts.size(); ++at) {
      size = std::max(size, present({id, at}, Decoration::Offset) +
                                present_size(parts[at], {id, at}, *shape.members[at].layout));
    }
    return size;
  }

  /// Saturates just past the limit, so that sums cannot overflow.
  static Bytes all_but_last(const Type& array, Bytes stride) {
    constexpr Bytes too_large = limits::buffer_bytes + 1;
    const std::uint64_t length = std::clamp<std::uint64_t>(array.length.value_or(1), 1, too_large);
    return std::min((length - 1) * std::min(stride, too_large), too_large);
  }

  /// For an array of `element`, or a pointer to it.
  [[nodiscard]] Bytes stride_of(Id type, Id element) const {
    const auto [size, alignment] = *room_for(element);
    if (edits_.footprints.contains(element)) return round_up(size, alignment);
    const Bytes stride = present({type}, Decoration::ArrayStride);
    return round_up(std::max(stride, size),
                    std::max(alignment, kept_alignment(stride, *under_std140(element))));
  }

  void restride(const Instruction& array) {
    const Footprint element = *room_for(array.operands[0]);
    const Bytes stride = stride_of(array.id, array.operands[0]);
    edits_.types[array.id] = {.original = array.id, .id = array.id, .array_stride = stride};
    holders_[array.id] = {all_but_last(*types_->at(array.id), stride) + element.size, element.alignment};
  }

  void move_members(const Instruction& holder) {
    const auto old_offset = [&](std::uint32_t at) { return present({holder.id, at}, Decoration::Offset); };
    std::vector<std::uint32_t> in_memory(holder.operands.size());
    std::ranges::iota(in_memory, 0U);
    std::ranges::stable_sort(in_memory, {}, old_offset);

    const LayoutRef shape = under_std140(holder.id);
    TypeEdit edit{
        .original = holder.id, .id = holder.id, .members = std::vector<MemberPlace>(in_memory.size())};
    Footprint whole;
    Bytes next = 0;
    for (std::size_t rank = 0; rank < in_memory.size(); ++rank) {
      const std::uint32_t at = in_memory[rank];
      const TypeLayout& member = *shape->members[at].layout;
      const Bytes old_size = present_size(holder.operands[at], {holder.id, at}, member);
      const Footprint* edited = room_for(holder.operands[at]);
      const Footprint room = edited != nullptr ? *edited : Footprint{.size = old_size};
      const Bytes alignment = kept_alignment(old_offset(at), member);

      Bytes offset = round_up(std::max(old_offset(at), next), std::max(alignment, room.alignment));
      const bool is_vector = member.type->kind == TypeKind::vector;
      if (is_vector && straddles(offset, old_size) && !straddles(old_offset(at), old_size))
        offset = round_up(offset, 16);
      edit.members[at].offset = offset;
      whole = {offset + room.size, std::max(whole.alignment, room.alignment)};
      if (rank + 1 == in_memory.size()) break;

      // Some rules let the next member into the padding at the end of this one. Do as was done before.
      const Bytes old_room = old_offset(in_memory[rank + 1]) - old_offset(at);
      const bool was_padded = !is_vector && old_room >= round_up(old_size, alignment);
      const Bytes reach = was_padded ? round_up(room.size, alignment) : room.size;
      next = offset + (edited != nullptr ? reach : std::min(reach, old_room));
    }
    edits_.types[holder.id] = std::move(edit);
    holders_[holder.id] = whole;
  }

  LayoutEdits edits_;
  const ModuleIndex* index_;
  const EngineTypes* types_;
  std::map<Id, Footprint> holders_;
};

}  // namespace

Result<LayoutEdits> make_room(LayoutEdits edits, const ModuleIndex& index, const EngineTypes& types) {
  return OuterLayout{std::move(edits), index, types}.run();
}

}  // namespace core::spirv
