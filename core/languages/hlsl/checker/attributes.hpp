// The attributes that DXC knows. It passes over any other with a warning.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace core {

enum class AttributeSite : std::uint8_t { function, loop, branch, declaration };

struct Attribute {
  std::string_view name;  // one with `vk::` goes in double brackets
  AttributeSite site = AttributeSite::function;
  std::uint8_t fewest_arguments = 0;
  std::uint8_t most_arguments = 0;
  std::string_view words;  // if not empty, the strings that its argument can be, with spaces between
};

std::span<const Attribute> hlsl_attributes();

/// In any letter case. Null when there is none.
const Attribute* find_attribute(std::string_view name);

}  // namespace core
