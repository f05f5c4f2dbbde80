#include "server/render/diagram.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/layout/packing_comparison.hpp"
#include "server/render/wording.hpp"

namespace server {
namespace {

constexpr std::size_t columns_per_byte = 4;

/// The end of a path tells members apart, so the start is what gets cut.
std::string fitted(std::string_view label, std::size_t width) {
  if (core::count_characters(label) <= width) return std::string{label};
  while (core::count_characters(label) >= width) label.remove_prefix(core::character_size(label));
  return fmt::format("…{}", label);
}

std::string cell_text(const Cell& cell) {
  const std::size_t width = std::min(cell.size, bytes_per_row) * columns_per_byte - 1;
  std::string label = printable(cell.label);
  if (cell.size > bytes_per_row) label += fmt::format(" {} bytes ", cell.size);
  std::string text = fitted(label, width);
  std::string_view filler = " ";
  if (cell.kind == CellKind::padding) filler = "░";
  if (cell.kind == CellKind::unknown) filler = "?";
  for (std::size_t used = core::count_characters(text); used < width; ++used) text += filler;
  return text;
}

std::string headed(const std::string& heading, const Diagram& diagram) {
  std::string text = fmt::format("\n  {}\n", printable(heading));
  for (const std::string& line : diagram_lines(diagram)) text += fmt::format("    {}\n", line);
  return text;
}

std::string buffer_text(const std::string& resource, const core::BufferLayout& buffer) {
  return headed(fmt::format("{}{}, {}{}, {}", buffer.name == resource ? "" : resource + ": ", buffer.name,
                            size_text(*buffer.root, buffer.size),
                            buffer.is_element && buffer.size ? " per element" : "", buffer.packing),
                diagram_of(*buffer.root, buffer.size, buffer.options.packing));
}

std::string as_used(const core::ShaderFacts& shader, const std::optional<core::PackingChoice>& packing) {
  std::string text;
  for (const core::Resource& resource : shader.resources) {
    if (resource.layout) text += buffer_text(resource.name, *resource.layout);
  }
  if (!packing) return text;
  for (const core::BufferLayout& layout : loose_structs(shader, *packing))
    text += buffer_text(layout.name, layout);
  return text;
}

std::string under_each_packing(const core::ShaderFacts& shader) {
  std::string text;
  for (const core::PackingComparison& comparison : compare_own_types(shader)) {
    for (const core::PackingComparison::Group& group : comparison.groups) {
      std::string heading = fmt::format("{}, {}", comparison.name, size_text(*group.layout, group.size));
      for (const core::Packing packing : group.packings) heading += fmt::format(", {}", name_of(packing));
      text += headed(heading, diagram_of(*group.layout, group.size, group.packings.front()));
    }
  }
  return text;
}

}  // namespace

std::vector<std::string> diagram_lines(const Diagram& diagram) {
  std::vector<std::string> lines;
  const std::size_t margin = diagram.rows.empty() ? 0 : std::to_string(diagram.rows.back().offset).size();
  if (!diagram.rows.empty())
    lines.push_back(
        fmt::format("{0:{1}} {3:<{2}}{4:<{2}}{5:<{2}}{6}", "", margin, 4 * columns_per_byte, 0, 4, 8, 12));
  for (const DiagramRow& row : diagram.rows) {
    std::string line = fmt::format("{:>{}} │", row.offset, margin);
    for (const Cell& cell : row.cells) line += cell_text(cell) + "│";
    lines.push_back(std::move(line));
  }
  for (const std::string& note : diagram.notes) lines.push_back(printable(note));
  return lines;
}

std::string inspect_diagrams(const Report& report) {
  std::vector<std::string> sections;
  for (const core::ShaderFacts& shader : report.shaders) {
    const std::string variant = shader.variant.empty() ? "" : ", variant " + shader.variant;
    std::string text =
        printable(fmt::format("{} on {}{}", report.paths->of(*shader.file), name_of(shader.target), variant)) +
        "\n";
    if (!shader.doubt.empty()) text += fmt::format("  buffers may be missing: {}\n", printable(shader.doubt));
    const std::string diagrams =
        report.compares_packings ? under_each_packing(shader) : as_used(shader, report.packing);
    sections.push_back(text + (diagrams.empty() ? "  nothing to draw\n" : diagrams));
  }
  return core::join(sections, "\n");
}

}  // namespace server
