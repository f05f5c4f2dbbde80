#pragma once

#include <cstdint>
#include <vector>

#include "core/model/facts.hpp"

namespace core {

/// Two resources that state one slot, where that is no technique and some entry point may use both.
struct SlotClash {
  std::size_t earlier = 0;  // among the shader's resources
  std::size_t later = 0;
  std::uint32_t index = 0;  // the first that both have
};

/// Ordered by the later resource, and then by the earlier.
std::vector<SlotClash> slot_clashes(const ShaderFacts& shader);

}  // namespace core
