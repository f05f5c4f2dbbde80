#include "server/render/diagram_rows.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <map>

#include "core/base/text.hpp"
#include "core/layout/layout_engine.hpp"

namespace server {
namespace {

using core::Bytes;
using core::TypeLayout;

constexpr std::size_t max_pieces = 1024;
constexpr std::uint64_t max_elements = 4;  // of a longer array, the first two and the last are drawn

/// Turns a layout into pieces, which are cells of any length.
class Pieces {
 public:
  Pieces(Diagram& diagram, core::Packing packing) : diagram_(&diagram), packing_(packing) {}

  void add_struct(const TypeLayout& layout, std::optional<Bytes> base, const Cell& outer,
                  const std::string& path) {
    for (const core::MemberLayout& member : layout.members) {
      if (is_full()) return;
      const std::string& name = member.field->name;
      const std::string own_path = path.empty() ? name : fmt::format("{}.{}", path, name);
      const std::optional<Bytes> offset =
          base && member.offset ? std::optional{*base + *member.offset} : std::nullopt;
      Cell piece{CellKind::member, 0, 0, outer.label.empty() ? name : fmt::format("{}.{}", outer.label, name)};
      if (member.layout->innermost().members.empty()) {
        const auto [entry, is_new] = indices_.try_emplace(own_path, diagram_->members.size());
        if (is_new) diagram_->members.push_back({own_path, &member, offset});
        piece.member = entry->second;
      }
      if (base && !offset) give_up_at(own_path, member.why_unknown);
      add_value(*member.layout, offset, std::move(piece), own_path);
    }
  }

  void add_value(const TypeLayout& layout, std::optional<Bytes> offset, Cell piece, const std::string& path) {
    if (layout.element) return add_array(layout, offset, piece, path);
    if (!layout.members.empty()) return add_struct(layout, offset, piece, path);
    if (!offset) return;
    if (!layout.size) return give_up_at(path, layout.why_unknown);
    if (!layout.stride) return add(std::move(piece), *offset, *layout.size);

    const core::Type& matrix = *layout.type;
    const core::TypeRef component = core::make_type({.kind = core::TypeKind::scalar, .scalar = matrix.scalar});
    const Bytes used = core::lay_out(component, {.packing = packing_})->size.value_or(0) *
                       (layout.row_major ? matrix.columns : matrix.rows);
    for (std::uint32_t at = 0; at < (layout.row_major ? matrix.rows : matrix.columns); ++at) {
      Cell vector = piece;
      vector.label += fmt::format(" {} {}", layout.row_major ? "row" : "col", at);
      add(std::move(vector), *offset + at * *layout.stride, used);
    }
  }

  /// In order, without overlaps, and with the gaps filled.
  std::vector<Cell> finish(std::optional<Bytes> size) {
    if (is_full()) {
      give_up_at("the rest", "it has too many members");
      size.reset();
    }
    std::ranges::stable_sort(pieces_, {}, &Cell::offset);
    std::vector<Cell> all;
    Bytes next = 0;
    const auto fill_to = [&](Bytes end) {
      const CellKind kind = unknown_from_ && end > *unknown_from_ ? CellKind::unknown : CellKind::padding;
      if (end > next) all.push_back({.kind = kind, .offset = next, .size = end - next, .start = next});
    };
    for (Cell& piece : pieces_) {
      fill_to(piece.offset);
      const Bytes end = piece.offset + piece.size;
      if (piece.offset < next) all.back().label += ", " + piece.label;  // bit-fields, or offsets that overlap
      if (end <= next) continue;
      piece.offset = std::max(piece.offset, next);
      piece.size = end - piece.offset;
      all.push_back(std::move(piece));
      next = end;
    }
    fill_to(size.value_or(unknown_from_ ? 0 : unsized_end_));
    return all;
  }

 private:
  [[nodiscard]] bool is_full() const { return pieces_.size() >= max_pieces || indices_.size() >= max_pieces; }

  void add(Cell piece, Bytes offset, Bytes size) {
    piece.offset = piece.start = offset;
    piece.size = size;
    if (size > 0) pieces_.push_back(std::move(piece));
  }

  void give_up_at(const std::string& what, const std::string& why) {
    if (unknown_from_) return;
    unknown_from_ = pieces_.empty() ? 0 : pieces_.back().offset + pieces_.back().size;
    diagram_->notes.push_back(fmt::format("{} cannot be drawn: {}", what, why));
  }

  void add_array(const TypeLayout& layout, std::optional<Bytes> offset, const Cell& piece,
                 const std::string& path) {
    const auto add_element = [&](std::uint64_t index) {
      Cell element = piece;
      element.label += fmt::format("[{}]", index);
      const auto step = [&](Bytes first) { return first + index * layout.stride.value_or(0); };
      if (!is_full()) add_value(*layout.element, offset.transform(step), std::move(element), path);
    };
    add_element(0);
    if (!offset) return;
    if (!layout.stride || !layout.type->length) return give_up_at("the rest of " + path, layout.why_unknown);
    const std::uint64_t length = *layout.type->length;
    if (length == 0) {
      unsized_end_ = *offset + *layout.stride;
      return core::add_unique(diagram_->notes, fmt::format("{} repeats every {} bytes", path, *layout.stride));
    }
    for (std::uint64_t index = 1; index < (length <= max_elements ? length : 2); ++index) add_element(index);
    if (length <= max_elements || pieces_.empty() || is_full()) return;
    add({CellKind::elements, 0, 0, fmt::format("{}[2..{}]", piece.label, length - 2), pieces_.back().member},
        *offset + 2 * *layout.stride, (length - 3) * *layout.stride);
    add_element(length - 1);
  }

  Diagram* diagram_;
  core::Packing packing_;
  std::vector<Cell> pieces_;
  std::map<std::string, std::size_t> indices_;  // of the diagram's members, by path
  std::optional<Bytes> unknown_from_;
  Bytes unsized_end_ = 0;  // of an unsized array's first element
};

std::vector<DiagramRow> rows_of(const std::vector<Cell>& pieces) {
  std::vector<DiagramRow> rows;
  for (Cell cell : pieces) {
    for (const Bytes end = cell.offset + cell.size; cell.offset < end; cell.offset += cell.size) {
      const Bytes column = cell.offset % bytes_per_row;
      const Bytes left = end - cell.offset;
      const bool fills_rows = column == 0 && left >= bytes_per_row && cell.kind != CellKind::member;
      cell.size = fills_rows ? left - left % bytes_per_row : std::min(left, bytes_per_row - column);
      if (column == 0) rows.push_back({cell.offset});
      rows.back().cells.push_back(cell);
    }
  }
  return rows;
}

}  // namespace

Diagram diagram_of(const TypeLayout& layout, std::optional<Bytes> size, core::Packing packing) {
  Diagram diagram;
  Pieces pieces{diagram, packing};
  if (layout.innermost().members.empty()) {
    diagram.members.push_back({.path = layout.type->name, .offset = 0});
    pieces.add_value(layout, 0, {.kind = CellKind::member, .label = layout.type->name}, layout.type->name);
  } else {
    pieces.add_value(layout, 0, {}, "");
  }
  diagram.rows = rows_of(pieces.finish(size));
  if (!size && diagram.notes.empty()) diagram.notes.push_back("its size is unknown: " + layout.why_unknown);
  return diagram;
}

}  // namespace server
