#include "core/host/comparison.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <set>

#include "core/host/namesakes.hpp"
#include "core/host/ordered_comparison.hpp"
#include "core/layout/layout_numbers.hpp"
#include "core/layout/member_names.hpp"

namespace core {
namespace {

/// A member of the shader, or one element of it.
struct Place {
  const Field* field = nullptr;
  std::string path;
  Bytes offset = 0;
  HostMember namesake;  // if C++ has a member of its name in the same place
};

/// Of a matrix.
std::uint32_t vectors_in(const TypeLayout& layout) {
  return layout.row_major ? layout.type->rows : layout.type->columns;
}

std::string declaration_of(const HostMember& member) {
  return fmt::format("{} {}", member.type->type_name, member.type->name);
}

class Walk {
 public:
  Walk(const HostPair& pair, Bytes start)
      : whole_{pair.host.get(), start},
        language_(host_language_title(pair.source.path)),
        title_(fmt::format("the {} {}", language_, pair.host->name)) {}

  HostComparison run(const TypeLayout& layout, std::optional<Bytes> stride) {
    visit_struct(layout, {}, {whole_});
    const HostType& host = *whole_.type;
    if (stride && stride != host.size && result_.why_unfinished.empty() && !result_.first) {
      const SourceRange name = layout.type->name_range;
      result_.first = suspect_.value_or(HostComparison::Disagreement{
          name,
          fmt::format("each {} takes {} bytes in the shader, and each {} takes {} in {}", layout.type->name,
                      *stride, host.name, host.size, language_),
          whole_});
    }
    return std::move(result_);
  }

 private:
  [[nodiscard]] HostComparison::Disagreement disagreement(const Place& place, const std::string& message,
                                                          const HostMember& member) const {
    return {place.field->name_range, fmt::format("'{}' {}", place.path, message),
            member.type != nullptr ? member : whole_};
  }

  void disagree(const Place& place, const std::string& message, const HostMember& member) {
    if (!result_.first) result_.first = suspect_.value_or(disagreement(place, message, member));
  }

  [[nodiscard]] std::string moved_to(const Place& place, const HostMember& member) const {
    const bool has_its_name = plain_name(member.type->name) == plain_name(place.field->name);
    return fmt::format("is at byte {} in the shader, and {} at {} in {}", place.offset,
                       has_its_name ? "is" : fmt::format("'{}' is", member.type->name),
                       member.offset - whole_.offset, title_) +
           (whole_.offset == 0 ? "" : fmt::format(", which starts at {}", whole_.offset));
  }

  void report_moved(const Place& place, const HostMember& member) {
    disagree(place, moved_to(place, member), member);
  }

  /// Either side may nest its members in more structs than the other does.
  [[nodiscard]] Enclosure scope_for(const TypeLayout& layout, const Place& place,
                                    const Enclosure& outer) const {
    const auto shared_names = [&layout](const Enclosure& scope) {
      return std::ranges::count_if(layout.members, [&](const MemberLayout& member) {
        return !named_in(scope, member.field->name).empty();
      });
    };
    Enclosure best = outer;
    for (const auto& [part, owner] : parts_at(whole_, place.offset)) {
      const bool is_candidate = part.offset == place.offset && part.type != whole_.type &&
                                part.type != outer.record.type && !is_vector_like(*part.type);
      const bool wins_tie = place.field != nullptr && best.record.type == outer.record.type;
      if (is_candidate && shared_names({part}) + (wins_tie ? 1 : 0) > shared_names(best)) best = {part};
    }
    return best;
  }

  void visit_struct(const TypeLayout& layout, const Place& owner, const Enclosure& outer) {
    const Enclosure scope = scope_for(layout, owner, outer);
    for (const MemberLayout& member : layout.members) {
      if (!member.offset ||
          (!member.layout->size && !member.layout->stride && member.layout->members.empty())) {
        if (result_.why_unfinished.empty())
          result_.why_unfinished =
              fmt::format("the place of '{}' in the shader is unknown, because {}", member.field->name,
                          member.offset ? member.layout->why_unknown : member.why_unknown);
        return;
      }
      Place place{member.field, (owner.path.empty() ? "" : owner.path + ".") + member.field->name,
                  owner.offset + *member.offset};
      const bool has_namesake = !named_in(scope, member.field->name).empty();
      if (has_namesake ? is_padding_name(member.field->name) : may_be_padding(member.field->name)) continue;
      match_name(place, member, scope);
      const Neighbourhood around{&layout, owner.offset, &member, scope};
      if (place.namesake.type != nullptr) suspect_.reset();
      if (!has_namesake) {
        if (const std::optional<HostMember> swapped = around.swapped_by_likeness())
          report_moved(place, *swapped);
        suspect_displaced(place, around);
      }
      Enclosure inner = scope;
      if (layout.members.size() > 1)
        inner = {scope.record, place.offset, place.offset + member.layout->size.value_or(0)};
      visit(*member.layout, place, inner);
      suspect_overrun(place, around);
    }
  }

  void match_name(Place& place, const MemberLayout& member, const Enclosure& scope) {
    const std::vector<HostMember> namesakes = namesakes_of(member, place.offset, scope);
    const auto same = std::ranges::find(namesakes, place.offset, &HostMember::offset);
    if (same != namesakes.end()) place.namesake = *same;
    if (same == namesakes.end() && !namesakes.empty()) report_moved(place, namesakes.front());
    if (!listed_.insert(member.field).second) return;
    HostMember counterpart = same != namesakes.end() || namesakes.empty() ? place.namesake : namesakes.front();
    if (counterpart.type == nullptr) counterpart = member_at(place.offset);
    result_.counterparts.push_back({member.field, counterpart});
  }

  /// A member that the host lacks, or has moved under another name, shows only in those after it.
  void suspect_displaced(const Place& place, const Neighbourhood& around) {
    if (suspect_ || result_.first) return;
    if (const std::optional<Neighbourhood::Later> later = around.moved_up(place.offset + 1)) {
      suspect_ = disagreement(
          place,
          fmt::format("is at byte {} in the shader, where {} has '{}', which is at {} in the shader",
                      place.offset, title_, later->host.type->name, later->shader_offset),
          later->host);
    } else if (const std::optional<HostMember> moved = around.moved_down_by_likeness()) {
      suspect_ = disagreement(place, moved_to(place, *moved), *moved);
    }
  }

  /// So does one that the host has made shorter. That alone is no fault, as a vec4 may hold two members.
  void suspect_overrun(const Place& place, const Neighbourhood& around) {
    if (suspect_ || result_.first || end_ <= place.offset) return;
    const std::optional<Neighbourhood::Later> later = around.moved_up(end_);
    const HostMember next = later ? later->host : member_at(end_ - 1);
    if (next.type == nullptr || next.offset <= place.offset || may_be_padding(next.type->name) ||
        (!later && next.end() <= end_))
      return;
    suspect_ =
        disagreement(place,
                     fmt::format("is {} at byte {} in the shader, and runs into '{}', which is at {} in {}",
                                 around.member->layout->type->name, place.offset, next.type->name,
                                 next.offset - whole_.offset, title_),
                     place.namesake.type != nullptr ? place.namesake : member_at(place.offset));
  }

  /// With no type for a byte of padding.
  [[nodiscard]] HostMember member_at(Bytes offset) const {
    for (const auto& [part, owner] : parts_at(whole_, offset)) {
      if (part.type->children.empty() && part.type->kind != HostKind::record) return owner;
    }
    return {};
  }

  void visit(const TypeLayout& layout, const Place& place, const Enclosure& scope) {
    if (layout.type->kind == TypeKind::structure) return visit_struct(layout, place, scope);
    if (layout.stride) check_stride(layout, place);
    if (layout.element) return visit_array(layout, place, scope);
    const Type& type = *layout.type;
    const std::uint32_t vectors = layout.stride ? vectors_in(layout) : 1;
    const std::uint32_t components = type.rows * type.columns / vectors;
    for (std::uint32_t at = 0; at < vectors; ++at)
      check_vector(layout, place, place.offset + at * layout.stride.value_or(0), components);
    end_ = place.offset + layout.size.value_or(0);
  }

  /// The first two elements show the stride, and the last shows the length.
  void visit_array(const TypeLayout& layout, const Place& place, const Enclosure& scope) {
    std::uint64_t length = layout.type->length.value_or(0);
    // C++ may leave what is sized at run time to the caller.
    if (length == 0) length = member_at(place.offset).type != nullptr ? 1 : 0;
    if (length == 0 || !layout.stride) return;
    for (const std::uint64_t index :
         std::set<std::uint64_t>{0, std::min<std::uint64_t>(1, length - 1), length - 1}) {
      const Bytes offset = place.offset + index * *layout.stride;
      end_ = index == 0 ? end_ : offset;
      visit(*layout.element, {place.field, fmt::format("{}[{}]", place.path, index), offset},
            {scope.record, offset, offset + *layout.stride});
    }
  }

  void check_stride(const TypeLayout& layout, const Place& place) {
    const Type& type = *layout.type;
    std::vector<HostPart> starting = parts_at(whole_, place.offset);
    std::erase_if(starting, [&](const HostPart& each) { return each.part.offset != place.offset; });
    const auto agrees = [&](const HostPart& each) { return each.part.type->stride == layout.stride; };
    if (type.length == 1 || std::ranges::any_of(starting, agrees)) return;
    for (const auto& [part, owner] : starting) {
      const HostType& host = *part.type;
      const std::uint64_t count = layout.element ? type.length.value_or(0) : vectors_in(layout);
      // Another member may hold the rest, if the C++ is an array of the same numbers in another shape.
      const bool is_reshaped =
          host.size >= layout.size.value_or(0) && count_alike_scalars(host) && count != host.length;
      const bool is_that_array =
          layout.element && host.kind == HostKind::array &&
          (&host == place.namesake.type ? !is_reshaped : host.length == count && host.size > *layout.stride);
      const bool is_tighter = &host != whole_.type && count_alike_scalars(host) == scalars_in(type) &&
                              host.size < layout.size &&
                              host.size <= (count - 1) * *layout.stride + host.size / count - 1;
      if (!is_that_array && !is_tighter) continue;
      return disagree(place,
                      fmt::format("at byte {} has a stride of {} in the shader, and '{}' at {} has {} in {}",
                                  place.offset, *layout.stride, owner.type->name, owner.offset - whole_.offset,
                                  is_that_array ? host.stride : host.size / count, title_),
                      owner);
    }
  }

  /// The member of the C++ that starts in the shader's padding before `offset`, if one does.
  [[nodiscard]] HostMember skipped_before(Bytes offset) const {
    constexpr Bytes widest_padding = 32;
    for (Bytes at = end_; at < offset && offset - end_ < widest_padding; ++at) {
      const HostMember member = member_at(at);
      if (member.type != nullptr && member.offset == at && !may_be_padding(member.type->name)) return member;
    }
    return {};
  }

  void check_vector(const TypeLayout& layout, const Place& place, Bytes offset, std::uint32_t components) {
    const Bytes width = component_size(layout);
    const Bytes size = width * components;
    const HostMember skipped =
        offset == place.offset && place.namesake.type == nullptr ? skipped_before(offset) : HostMember{};
    const HostMember there = member_at(offset);
    if (skipped.type != nullptr && skipped.type->size == size && components > 1 &&
        (there.type == nullptr || there.type->size != size))
      return report_moved(place, skipped);
    std::optional<Bytes> fault;
    for (Bytes at = offset; at < offset + size && !fault; at += width) {
      if (!holds_scalar(*layout.type, at, width, at == place.offset)) fault = at;
    }
    const bool is_resized = layout.type->kind == TypeKind::scalar && place.namesake.type != nullptr &&
                            place.namesake.type->children.empty() && place.namesake.type->size != width;
    if (!fault && (is_resized || straddles_vector(offset, size))) fault = offset;
    if (fault && skipped.type != nullptr) return report_moved(place, skipped);
    if (fault) report_bytes(layout, place, *fault);
  }

  [[nodiscard]] bool straddles_vector(Bytes offset, Bytes size) const {
    return std::ranges::any_of(parts_at(whole_, offset), [&](const HostPart& each) {
      const HostMember& part = each.part;
      return part.type != whole_.type && part.offset < offset && part.end() < offset + size &&
             is_vector_like(*part.type);
    });
  }

  /// Integers may be packed into wider or narrower ones, and C++ keeps small floats in them. Their sign moves
  /// no bit.
  [[nodiscard]] bool holds_scalar(const Type& type, Bytes offset, Bytes width, bool must_be_data) const {
    const auto has = [&](Bytes at, const auto& suits) {
      return std::ranges::any_of(parts_at(whole_, at), [&](const HostPart& each) {
        const bool is_padding = must_be_data && at == offset && is_padding_name(each.owner.type->name) &&
                                each.owner.type != whole_.type;
        return suits(each.part) && !is_padding;
      });
    };
    const auto is_exactly = [&](HostKind kind) {
      return has(offset, [&](const HostMember& part) {
        return part.type->kind == kind && part.offset == offset && part.type->size == width;
      });
    };
    if (is_floating(type) && (width > 2 || is_exactly(HostKind::floating)))
      return is_exactly(HostKind::floating);
    if (is_exactly(HostKind::boolean) ||
        has(offset, [](const HostMember& part) { return part.type->is_bit_field; }))
      return true;
    return std::ranges::all_of(std::views::iota(offset, offset + width), [&](Bytes at) {
      return has(at, [](const HostMember& part) { return part.type->kind == HostKind::integer; });
    });
  }

  void report_bytes(const TypeLayout& layout, const Place& place, Bytes fault) {
    const HostType& host = *whole_.type;
    const std::string ours = fmt::format("is {} at byte {} in the shader", layout.type->name, place.offset);
    const HostMember there = member_at(fault);
    const HostMember first = member_at(place.offset);
    if (there.type != nullptr && (there.offset <= place.offset || first.type == nullptr)) {
      return disagree(place,
                      fmt::format("{}, and {} has {} at {}, of size {}", ours, title_, declaration_of(there),
                                  there.offset - whole_.offset, there.type->size),
                      there);
    }
    std::string theirs = fmt::format("has padding at {}", fault - whole_.offset);
    if (fault >= whole_.end()) theirs = fmt::format("ends at {}", host.size);
    if (there.type != nullptr)
      theirs = fmt::format("has {} at {}", declaration_of(there), there.offset - whole_.offset);
    if (first.type != nullptr)
      theirs =
          fmt::format("has {} at {}, and then {}", declaration_of(first), first.offset - whole_.offset, theirs);
    if (!result_.first)
      result_.is_array_past_the_end = place.offset >= whole_.end() && place.path.contains('[');
    disagree(place, fmt::format("{}, and {} {}", ours, title_, theirs), first);
  }

  HostMember whole_;
  std::string_view language_;
  std::string title_;
  HostComparison result_;
  std::optional<HostComparison::Disagreement> suspect_;  // the cause, if anything differs before a name agrees
  std::set<const Field*> listed_;
  Bytes end_ = 0;  // of the shader's previous member
};

/// The array that is all of a block, when the C++ type is one element of it.
const TypeLayout* array_of_host(const TypeLayout& block, const HostType& host) {
  if (block.members.size() != 1) return nullptr;
  const TypeLayout& array = *block.members.front().layout;
  if (!array.stride || !array.element || array.element->type->kind != TypeKind::structure) return nullptr;
  const std::vector<HostMember> members = members_of({&host, 0});
  const bool has_array =
      host.kind == HostKind::array ||
      (!members.empty() && members.front().type->kind == HostKind::array &&
       (members.front().type->stride == array.stride ||
        plain_name(members.front().type->name) == plain_name(block.members.front().field->name)));
  return !has_array && (!array.size || host.size < *array.size) ? &array : nullptr;
}

}  // namespace

HostComparison compare_with_host(const HostPair& pair) {
  const TypeLayout& layout = *pair.layout;
  const HostType& host = *pair.host;
  if (host.is_serialized) return compare_in_order(pair);
  if (const TypeLayout* array = array_of_host(layout, host))
    return Walk{pair, 0}.run(*array->element, array->stride);
  HostComparison from_zero = Walk{pair, 0}.run(layout, pair.stride);
  const Bytes start =
      pair.may_start_late && !layout.members.empty() ? layout.members.front().offset.value_or(0) : 0;
  if (start == 0 || !from_zero.first) return from_zero;
  // The C++ may be the whole range, or only this stage's part of it.
  HostComparison from_start = Walk{pair, start}.run(layout, pair.stride);
  const std::string first_name = plain_name(layout.members.front().field->name);
  const bool is_whole_range = std::ranges::any_of(members_of({&host, 0}), [&](const HostMember& each) {
    return each.offset > 0 && plain_name(each.type->name) == first_name;
  });
  return (is_whole_range && host.size > start) || (from_start.first && host.size >= layout.size) ? from_zero
                                                                                                 : from_start;
}

}  // namespace core
