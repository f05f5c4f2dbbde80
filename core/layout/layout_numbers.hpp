// A layout as a flat list of numbers, so that two layouts can be held against each other.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/layout.hpp"

namespace core {

struct LayoutNumber {
  enum class Kind : std::uint8_t { offset, matrix_stride, array_stride, element_size };

  Kind kind = Kind::offset;
  std::string path;  // `lights.colour`, with `[]` for each dimension outside an array stride's own
  std::optional<Bytes> value;
  std::size_t depth = 0;
  const MemberLayout* member = nullptr;    // null for the size of a structured buffer's element
  const MemberLayout* previous = nullptr;  // the member declared before it
  const TypeLayout* repeated = nullptr;    // what an array stride or an element size steps over
};

/// Each member's offset from the start, then the numbers inside it, then its strides. It points into `layout`.
std::vector<LayoutNumber> numbers_of(const TypeLayout& layout);
/// The same, then the size of a structured buffer's element.
std::vector<LayoutNumber> numbers_of(const BufferLayout& buffer);

struct LayoutDifference {
  LayoutNumber here;
  Bytes there = 0;

  /// "'drift' is at byte 12 on d3d12 and at 16 on vulkan", given "on d3d12" and "on vulkan".
  [[nodiscard]] std::string describe(std::string_view place, std::string_view other_place) const;
};

/// Every number that both know and that differs, in order.
std::vector<LayoutDifference> differences(const BufferLayout& here, const BufferLayout& there);

}  // namespace core
