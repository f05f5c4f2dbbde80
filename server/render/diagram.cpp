#include "server/render/diagram.hpp"

#include <algorithm>
#include <format>

#include "core/base/text.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

constexpr std::size_t columns_per_byte = 4;

/// The end of a path tells members apart, so the start is what gets cut.
std::string fitted(std::string_view label, std::size_t width) {
  if (core::count_characters(label) <= width) return std::string{label};
  while (core::count_characters(label) >= width) label.remove_prefix(core::character_size(label));
  return std::format("…{}", label);
}

std::string cell_text(const Cell& cell) {
  const std::size_t width = std::min(cell.size, bytes_per_row) * columns_per_byte - 1;
  std::string label = printable(cell.label);
  if (cell.size > bytes_per_row) label += std::format(" {} bytes ", cell.size);
  std::string text = fitted(label, width);
  const std::string_view filler = cell.kind == CellKind::padding   ? "░"
                                  : cell.kind == CellKind::unknown ? "?"
                                                                   : " ";
  for (std::size_t used = core::count_characters(text); used < width; ++used) text += filler;
  return text;
}

}  // namespace

std::vector<std::string> diagram_lines(const Diagram& diagram) {
  std::vector<std::string> lines;
  const std::size_t margin = diagram.rows.empty() ? 0 : std::to_string(diagram.rows.back().offset).size();
  if (!diagram.rows.empty())
    lines.push_back(
        std::format("{0:{1}} {3:<{2}}{4:<{2}}{5:<{2}}{6}", "", margin, 4 * columns_per_byte, 0, 4, 8, 12));
  for (const DiagramRow& row : diagram.rows) {
    std::string line = std::format("{:>{}} │", row.offset, margin);
    for (const Cell& cell : row.cells) line += cell_text(cell) + "│";
    lines.push_back(std::move(line));
  }
  for (const std::string& note : diagram.notes) lines.push_back(printable(note));
  return lines;
}

Diagram diagram_of(const core::BufferLayout& buffer) {
  return diagram_of(*buffer.root, buffer.size, buffer.options.rule);
}

std::string diagram_text(const core::ShaderFacts& shader) {
  std::string text;
  for (const core::Resource& resource : shader.resources) {
    if (!resource.layout) continue;
    const core::BufferLayout& buffer = *resource.layout;
    const std::string name = buffer.name == resource.name ? "" : resource.name + ": ";
    text += std::format(
        "\n  {}, {}{}, {} on {}\n", printable(name + buffer.name), size_text(*buffer.root, buffer.size),
        buffer.is_element && buffer.size ? " per element" : "", buffer.rule, name_of(shader.target));
    for (const std::string& line : diagram_lines(diagram_of(buffer))) text += std::format("    {}\n", line);
  }
  return text;
}

}  // namespace server
