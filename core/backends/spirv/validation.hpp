// SPIRV-Tools' validator. Its errors here are its own words, on one line.
#pragma once

#include <cstdint>
#include <optional>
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

struct Invalidity {
  std::string reason;
  std::optional<std::size_t> instruction;  // counted from 0
};

/// Checks a module from anywhere, in either byte order: for Vulkan with scalar layout, or else, if it has
/// nothing that OpenGL lacks, by the universal rules. Says which of the two it met.
std::expected<Environment, Invalidity> validate_for_document(std::span<const std::uint32_t> module);

}  // namespace core::spirv
