// Holds what shadelens says without a DXC against what a real one does.
#pragma once

#include <array>
#include <span>
#include <string>
#include <vector>

#include "core/workspace/workspace.hpp"
#include "tests/dxc/answers.hpp"

namespace tests {

enum class Topic : std::uint8_t { offset, size, slot, use };

struct Tally {
  std::size_t same = 0;
  std::size_t unknown = 0;
  std::size_t different = 0;
};

struct DxcComparison {
  std::size_t units = 0;  // those that were compared
  std::array<Tally, 4> tallies;
  std::vector<std::string> differences;
  std::vector<std::string> unknowns;
  std::vector<std::string> left_out;  // why, for each unit that was not compared

  [[nodiscard]] const Tally& of(Topic topic) const { return tallies.at(std::to_underlying(topic)); }
  /// Puts `label` before each of its lines.
  void add(const DxcComparison& other, std::string_view label);
};

/// `answers` has one for each of the shader's entry points.
DxcComparison compare_with_answers(const core::ShaderFacts& shader, std::span<const DxcAnswer> answers);

/// Each variant of a file, on each target that DXC has. A file in another language has none.
DxcComparison compare_with_dxc(const std::string& dxc, const core::Path& path, core::UserSettings user,
                               core::Workspace& workspace, core::Compiler& compiler);

}  // namespace tests

template <>
inline constexpr auto core::enum_names<tests::Topic> =
    core::names("offsets", "sizes and strides", "slots", "used flags");
