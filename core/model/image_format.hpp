// The formats that a storage image can be declared with, by their names in GLSL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace core {

struct ImageFormatTraits {
  enum class Texels : std::uint8_t { floating, signed_integer, unsigned_integer };
  /// Every device has the core formats. What the others need is a trait of the target.
  enum class Tier : std::uint8_t { core, extended, wide };

  std::string_view name;
  Tier tier;

  [[nodiscard]] Texels texels() const;
  [[nodiscard]] bool is_one_word() const { return name.starts_with("r32"); }
};

/// Null for any other word.
const ImageFormatTraits* find_image_format(std::string_view name);

/// DXC and Slang spell a few of them otherwise. Empty for "unknown".
std::string glsl_format_name(std::string_view written);

}  // namespace core
