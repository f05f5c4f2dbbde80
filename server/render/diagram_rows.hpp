// A layout cut into rows of 16 bytes. The terminal, Neovim and the VS Code panel all draw these.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/layout.hpp"

namespace server {

inline constexpr core::Bytes bytes_per_row = 16;

enum class CellKind : std::uint8_t {
  member,
  padding,
  elements,  // the middle of a long array, with its padding
  unknown,   // it may hold a member that could not be placed
};

struct Cell {
  CellKind kind = CellKind::padding;
  core::Bytes offset = 0;
  core::Bytes size = 0;
  std::string label;       // `lights[2].colour`
  std::size_t member = 0;  // among the diagram's, for a member or elements
  core::Bytes start = 0;   // of what it is a part of, which may be in an earlier row

  bool operator==(const Cell&) const = default;
};

/// A cell that fills many rows is given one.
struct DiagramRow {
  core::Bytes offset = 0;
  std::vector<Cell> cells;

  bool operator==(const DiagramRow&) const = default;
};

/// A member that is not a struct, through each array's first element.
struct DiagramMember {
  std::string path;  // `lights.colour`
  const core::MemberLayout* layout = nullptr;
  std::optional<core::Bytes> offset;
};

/// It points into the layout that it was made from.
struct Diagram {
  std::vector<DiagramMember> members;  // as declared, so the same under every packing
  std::vector<DiagramRow> rows;
  std::vector<std::string> notes;  // on what is not drawn
};

Diagram diagram_of(const core::TypeLayout& layout, std::optional<core::Bytes> size, core::Packing packing);

}  // namespace server
