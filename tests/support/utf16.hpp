#pragma once

#include <string>
#include <string_view>

namespace tests {

/// With a byte order mark. The compiler has encoded the literal.
inline std::string utf16_file(std::u16string_view text, bool is_big_endian = false) {
  std::string bytes;
  for (const char16_t unit : u"\uFEFF" + std::u16string{text}) {
    const std::string halves{static_cast<char>(unit & 0xFFU), static_cast<char>(unit >> 8U)};
    bytes += is_big_endian ? std::string{halves.rbegin(), halves.rend()} : halves;
  }
  return bytes;
}

}  // namespace tests
