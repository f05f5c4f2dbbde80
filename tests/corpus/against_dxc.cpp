#include <fmt/format.h>
#include <ranges>

#include "tests/corpus/each_file.hpp"
#include "tests/corpus/measures.hpp"
#include "tests/dxc/comparison.hpp"

namespace corpus {
namespace {

void print_lines(std::string_view heading, const std::vector<std::string>& lines) {
  if (!lines.empty()) fmt::println("{}:", heading);
  for (const std::string& line : lines) fmt::println("  {}", line);
}

}  // namespace

core::Result<bool> agrees_with_dxc(const std::string& dxc, const std::vector<core::Path>& files,
                                   const server::Arguments& arguments) {
  std::vector<tests::DxcComparison> each(files.size());
  for_each_file(files.size(), arguments,
                [&](std::size_t at, core::Workspace& workspace, core::Compiler& compiler) {
                  each[at] = tests::compare_with_dxc(dxc, files[at], arguments.user, workspace, compiler);
                });
  tests::DxcComparison all;
  for (const auto& [path, comparison] : std::views::zip(files, each)) all.add(comparison, shown_path(path));

  print_lines("not compared", all.left_out);
  print_lines("unknown", all.unknowns);
  print_lines("different", all.differences);
  fmt::println("units compared with DXC: {} of {}", all.units, all.units + all.left_out.size());
  for (const auto& [topic, tally] : std::views::zip(core::enum_names<tests::Topic>, all.tallies))
    fmt::println("{}: {} the same, {} unknown, {} different", topic, tally.same, tally.unknown,
                 tally.different);
  if (all.units == 0) return core::fail("DXC compiled no HLSL for d3d12 or vulkan, so nothing was compared");
  return all.differences.empty();
}

}  // namespace corpus
