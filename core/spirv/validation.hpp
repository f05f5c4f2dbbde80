// SPIRV-Tools' validator. Its errors here are its own words, on one line.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/base/result.hpp"

namespace core::spirv {

enum class Environment : std::uint8_t { universal, vulkan };

/// Vulkan, "Offset and Stride Assignment". Each allows all that those before it do.
enum class BlockLayout : std::uint8_t { standard, relaxed, uniform_standard, scalar };

/// Checks all but where the members of blocks are.
Result<void> validate(std::span<const std::uint32_t> module, Environment environment);

/// Checks a Vulkan 1.0 module, given as assembly, under `layout`. Ids that are numbers keep them.
Result<void> validate_assembly(const std::string& text, BlockLayout layout);

}  // namespace core::spirv
