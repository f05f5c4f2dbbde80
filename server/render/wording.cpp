#include "server/render/wording.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/model/root_signature.hpp"

namespace server {
namespace {

using core::Bytes;
using core::MemberLayout;
using core::Slot;
using core::TypeLayout;

std::string register_text(const Slot& slot, std::optional<std::uint32_t> space) {
  std::string text = registers_text(*slot.slot_class, space.value_or(0), *slot.index, slot.count.value_or(0));
  if (!slot.count) text.insert(text.find("..") + 2, "?");
  return text;
}

std::string binding_text(const Slot& slot, std::optional<std::uint32_t> space) {
  std::string text = space ? fmt::format("set {}, ", *space) : "";
  text += fmt::format("binding {}", *slot.index);
  if (!slot.count) return text + ", count unknown";
  if (*slot.count == 0) return text + ", unbounded";
  return *slot.count == 1 ? text : fmt::format("{}, count {}", text, *slot.count);
}

std::string number(std::optional<Bytes> value) { return value ? std::to_string(*value) : "?"; }

struct MemberRow {
  std::string offset;
  std::string size;
  std::string member;
  std::string remark;
};

std::string remark_on(const MemberLayout& member, const std::string& last_reason) {
  if (!member.offset) return member.why_unknown == last_reason ? "" : member.why_unknown;
  if (member.first_bit) return fmt::format("{} bits from bit {}", *member.field->bit_width, *member.first_bit);
  std::vector<std::string> parts;
  if (member.layout->element && member.layout->stride)
    parts.push_back(fmt::format("stride {}", *member.layout->stride));
  const TypeLayout& inner = member.layout->innermost();
  if (inner.stride)
    parts.push_back(fmt::format("{} stride {}", inner.row_major ? "row" : "column", *inner.stride));
  return core::join(parts, ", ");
}

class Table {
 public:
  explicit Table(std::size_t max_rows) : max_rows_(max_rows) {}

  void add_members(const TypeLayout& layout, std::optional<Bytes> base, const std::string& indent) {
    std::vector<const MemberLayout*> in_memory_order;
    for (const MemberLayout& member : layout.members) in_memory_order.push_back(&member);
    const auto offset_of = [](const MemberLayout* member) { return member->offset; };
    if (std::ranges::all_of(in_memory_order,
                            [](const MemberLayout* member) { return member->offset.has_value(); })) {
      std::ranges::stable_sort(in_memory_order, {}, offset_of);
    }
    if (!in_memory_order.empty()) add_padding(base, in_memory_order.front()->offset, indent);

    for (const MemberLayout* member : in_memory_order) {
      if (rows_.size() > max_rows_) return;
      const std::optional<Bytes> offset =
          base && member->offset ? std::optional{*base + *member->offset} : std::nullopt;
      const TypeLayout& type = *member->layout;
      rows_.push_back({number(offset), type.type->is_unsized_array() ? "-" : number(type.size),
                       fmt::format("{}{} {}", indent, type.type->name, member->field->name),
                       remark_on(*member, last_reason_)});
      if (!member->offset) last_reason_ = member->why_unknown;
      add_members(type.innermost(), offset, indent + "  ");
      if (offset && type.size) add_padding(*offset + *type.size, member->padding_after, indent);
    }
  }

  [[nodiscard]] std::vector<std::string> lines() const {
    const auto width = [this](std::string MemberRow::* column) {
      return std::ranges::max(rows_ | std::views::transform(column) | std::views::transform(std::ranges::size));
    };
    const std::size_t offset_width = width(&MemberRow::offset);
    const std::size_t size_width = width(&MemberRow::size);
    const std::size_t member_width = width(&MemberRow::member);
    std::vector<std::string> lines;
    for (const MemberRow& row : rows_) {
      std::string line = fmt::format("{:>{}}  {:>{}}  {:<{}}  {}", row.offset, offset_width, row.size,
                                     size_width, row.member, member_width, row.remark);
      line.erase(line.find_last_not_of(' ') + 1);
      lines.push_back(std::move(line));
    }
    if (rows_.size() > max_rows_) lines.emplace_back("...");
    return lines;
  }

 private:
  void add_padding(std::optional<Bytes> offset, std::optional<Bytes> size, const std::string& indent) {
    if (offset && size > 0) rows_.push_back({number(offset), number(size), indent + "(padding)"});
  }

  std::size_t max_rows_;
  std::vector<MemberRow> rows_{{"offset", "size", "member"}};
  std::string last_reason_;
};

}  // namespace

std::string slot_text(const core::Resource& resource, SlotWording wording) {
  const Slot& slot = resource.slot;
  if (resource.kind == core::ResourceKind::push_constant) return "push constants";
  if (resource.kind == core::ResourceKind::shader_record) return "shader record";
  if (slot.is_in_heap) return "heap";
  if (!slot.slot_class) return {};
  if (slot.index) {
    const std::optional<std::uint32_t> space = wording == SlotWording::whole ? slot.space : std::nullopt;
    return (slot.is_register() ? register_text(slot, space) : binding_text(slot, space)) +
           (slot.automatic ? " (auto)" : "");
  }
  if (resource.kind != core::ResourceKind::parameter_block || !slot.space) return {};
  return fmt::format("{}{}", slot.is_register() ? "space" : "set ", *slot.space);
}

std::string explained_slot_text(const core::Resource& resource) {
  if (resource.kind == core::ResourceKind::buffer_reference) return "reached through a pointer";
  std::string text = slot_text(resource);
  if (text.empty()) text = "slot unknown";
  return resource.slot.note.empty() ? text : fmt::format("{}: {}", text, resource.slot.note);
}

std::string size_text(const TypeLayout& layout, std::optional<Bytes> size) {
  if (size) return fmt::format("size {}", *size);
  const MemberLayout* tail = layout.unsized_tail();
  if (tail == nullptr || !tail->offset || !tail->layout->stride) return "size unknown";
  const std::string header = *tail->offset == 0 ? "" : fmt::format("{} + ", *tail->offset);
  return fmt::format("size {}{} per element", header, *tail->layout->stride);
}

std::vector<std::string> layout_table(const TypeLayout& layout, std::size_t max_rows) {
  Table table{max_rows};
  table.add_members(layout, 0, "");
  return table.lines();
}

std::string counted(std::size_t count, std::string_view noun, std::string_view plural) {
  if (count == 1) return fmt::format("1 {}", noun);
  return plural.empty() ? fmt::format("{} {}s", count, noun) : fmt::format("{} {}", count, plural);
}

std::string message_with_scope(const core::Finding& finding) {
  std::vector<std::string> scope;
  if (finding.spares_a_target)
    scope.push_back("on " +
                    core::join(finding.targets | std::views::transform(core::name_of<core::Target>), ", "));
  if (finding.spares_a_variant) {
    const auto quoted =
        finding.variants | std::views::transform([](const std::string& name) { return "'" + name + "'"; });
    scope.push_back(
        fmt::format("in variant{} {}", finding.variants.size() == 1 ? "" : "s", core::join_some(quoted, 3)));
  }
  return scope.empty() ? finding.message : fmt::format("{} ({})", finding.message, core::join(scope, "; "));
}

std::string printable(std::string_view text) {
  std::string safe;
  for (std::size_t size = 0; !text.empty(); text.remove_prefix(size)) {
    size = core::character_size(text);
    const auto first = static_cast<unsigned char>(text[0]);
    const bool is_c1_control = first == 0xC2 && size == 2 && static_cast<unsigned char>(text[1]) < 0xA0;
    const bool is_unsafe = size == 1 && first != '\t' && (first < 0x20 || first >= 0x7F);
    safe += is_unsafe || is_c1_control ? "\uFFFD" : text.substr(0, size);
  }
  return safe;
}

}  // namespace server
