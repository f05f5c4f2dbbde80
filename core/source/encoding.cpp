#include "core/source/encoding.hpp"

#include <boost/endian/arithmetic.hpp>
#include <boost/nowide/convert.hpp>

#include "core/source/source_file.hpp"

namespace core {
namespace {

using BigUnit = boost::endian::big_uint16_t;
using LittleUnit = boost::endian::little_uint16_t;

constexpr std::string_view big_endian_mark = "\xFE\xFF";
constexpr std::string_view little_endian_mark = "\xFF\xFE";

template <class Unit>
std::string from_utf16(std::string_view bytes) {
  const auto* units = reinterpret_cast<const Unit*>(bytes.data());
  const std::size_t count = bytes.size() / 2;
  return boost::nowide::utf::convert_string<char>(units + 1, units + count);
}

template <class Unit>
std::string to_utf16(std::string_view text, std::string_view mark) {
  std::string bytes{mark};
  for (const Unit unit : boost::nowide::utf::convert_string<char16_t>(text.data(), text.data() + text.size()))
    bytes.append(unit.data(), unit.data() + sizeof unit);
  return bytes;
}

}  // namespace

bool is_utf16(std::string_view bytes) {
  return bytes.starts_with(little_endian_mark) || bytes.starts_with(big_endian_mark);
}

std::string text_of_bytes(std::string_view bytes) {
  if (bytes.starts_with(little_endian_mark)) return from_utf16<LittleUnit>(bytes);
  if (bytes.starts_with(big_endian_mark)) return from_utf16<BigUnit>(bytes);
  return std::string{bytes.substr(bytes.starts_with(byte_order_mark) ? byte_order_mark.size() : 0)};
}

std::string bytes_of_text(std::string_view text, std::string_view saved) {
  if (saved.starts_with(little_endian_mark)) return to_utf16<LittleUnit>(text, little_endian_mark);
  if (saved.starts_with(big_endian_mark)) return to_utf16<BigUnit>(text, big_endian_mark);
  return std::string{saved.starts_with(byte_order_mark) ? byte_order_mark : ""}.append(text);
}

}  // namespace core
