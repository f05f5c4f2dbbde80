#include "core/base/text.hpp"

#include <boost/nowide/utf/utf.hpp>
#include <cctype>
#include <charconv>

namespace core {

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blank = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blank);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blank) - first + 1);
}

std::string lowercase(std::string_view text) {
  std::string lowered{text};
  for (char& letter : lowered) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return lowered;
}

std::string uppercase(std::string_view text) {
  std::string raised{text};
  for (char& letter : raised) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
  return raised;
}

std::string_view quoted_word(std::string_view text, std::size_t position) {
  const std::vector<std::string_view> parts = split(text, '\'');
  return 2 * position + 2 < parts.size() ? parts[2 * position + 1] : "";
}

std::optional<std::uint32_t> parse_decimal(std::string_view digits) {
  std::uint32_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (error != std::errc{} || end != digits.data() + digits.size()) return std::nullopt;
  return value;
}

std::size_t character_size(std::string_view text) {
  namespace utf = boost::nowide::utf;
  auto next = text.begin();
  const bool valid = utf::is_valid_codepoint(utf::utf_traits<char>::decode(next, text.end()));
  return valid ? static_cast<std::size_t>(next - text.begin()) : 1;
}

std::size_t count_characters(std::string_view text) {
  std::size_t count = 0;
  for (; !text.empty(); text.remove_prefix(character_size(text))) ++count;
  return count;
}

}  // namespace core
