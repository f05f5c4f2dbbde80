#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace core::spirv {

/// The module after the passes that DXC and slangc run by default. It keeps its names but not its lines, and is
/// fit only for reading. Empty if the optimiser fails, or the code is too large once its calls are inlined.
std::optional<std::vector<std::uint32_t>> optimised(std::span<const std::uint32_t> module);

}  // namespace core::spirv
