// The formats that a storage image can be declared with, by their names in GLSL.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace core {

struct ImageFormatTraits {
  enum class Texels : std::uint8_t { floating, signed_integer, unsigned_integer };
  /// What a device needs before a storage image can have the format.
  enum class Support : std::uint8_t { always, optional, never };

  std::string_view name;
  Support on_vulkan;
  Support on_webgpu;

  [[nodiscard]] Texels texels() const;
  [[nodiscard]] bool is_one_word() const { return name.starts_with("r32"); }
  [[nodiscard]] bool is_64_bit() const { return name.starts_with("r64"); }
};

/// Null for any other word.
const ImageFormatTraits* find_image_format(std::string_view name);

/// DXC and Slang spell a few of them otherwise. Empty for "unknown".
std::string glsl_format_name(std::string_view written);

}  // namespace core
