#include "server/render/comparison_table.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"

namespace server {
namespace {

using core::LayoutNumber;
using Group = core::PackingComparison::Group;

struct ComparisonRow {
  std::vector<std::string> cells;
  std::string label;
};

std::string cell(std::optional<core::Bytes> value) { return value ? std::to_string(*value) : "?"; }

std::string label_of(const LayoutNumber& number) {
  const std::string indent(2 * number.depth, ' ');
  if (number.kind == LayoutNumber::Kind::offset)
    return fmt::format("{}{} {}", indent, number.member->field->type->name, number.member->field->name);
  return fmt::format("{}  ({} stride)", indent,
                     number.kind == LayoutNumber::Kind::array_stride ? "array" : "matrix");
}

}  // namespace

std::vector<std::string> comparison_table(const core::PackingComparison& comparison, std::size_t max_rows) {
  const std::vector<Group>& groups = comparison.groups;
  std::vector<ComparisonRow> rows;
  const auto add_row = [&](std::string label, const auto& cell_of) -> ComparisonRow& {
    return rows.emplace_back(std::vector<std::string>{std::from_range, groups | std::views::transform(cell_of)},
                             std::move(label));
  };
  const auto letter_of = [&groups](const Group& group) {
    return std::string(1, static_cast<char>('A' + (&group - groups.data())));
  };
  const auto differs = [](const ComparisonRow& row) {
    return std::ranges::count(row.cells, row.cells.front()) != std::ssize(row.cells);
  };
  constexpr std::string_view mark = "  <- first difference";

  add_row("", letter_of);
  const std::vector<LayoutNumber>& numbers = groups.front().numbers;
  for (std::size_t at = 0; at < numbers.size() && rows.size() <= max_rows; ++at) {
    ComparisonRow& row =
        add_row(label_of(numbers[at]), [at](const Group& group) { return cell(group.numbers[at].value); });
    if (at == comparison.first_difference) row.label += mark;
    if (numbers[at].kind != LayoutNumber::Kind::offset && !differs(row)) rows.pop_back();
  }
  if (rows.size() > max_rows) add_row("...", [](const Group&) { return std::string{}; });
  if (groups.front().layout->unsized_tail() == nullptr) {
    ComparisonRow& size = add_row("(size)", [](const Group& group) { return cell(group.size); });
    if (differs(size) && !comparison.first_difference) size.label += mark;
  }

  std::size_t width = 0;
  for (const ComparisonRow& row : rows)
    width = std::max(width, std::ranges::max(row.cells, {}, &std::string::size).size());
  std::vector<std::string> lines;
  for (const ComparisonRow& row : rows) {
    std::string line;
    for (const std::string& text : row.cells) line += fmt::format("{:>{}}  ", text, width);
    line += row.label;
    lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  lines.emplace_back();
  for (const Group& group : groups)
    lines.push_back(
        fmt::format("{}: {}", letter_of(group),
                    core::join(group.packings | std::views::transform(core::name_of<core::Packing>), ", ")));
  return lines;
}

}  // namespace server
