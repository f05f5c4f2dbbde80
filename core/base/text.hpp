#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <ranges>
#include <string>
#include <string_view>
#include <vector>

namespace core {

inline bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, word) != choices.end();
}

template <class Strings>
std::string join(const Strings& parts, std::string_view separator) {
  std::string joined;
  bool first = true;
  for (const auto& part : parts) {
    if (!first) joined += separator;
    joined += part;
    first = false;
  }
  return joined;
}

/// "a, b and 3 more", with at most `shown` of them.
template <class Strings>
std::string join_some(const Strings& parts, std::size_t shown) {
  const std::string some = join(parts | std::views::take(shown), ", ");
  return std::size(parts) > shown ? some + " and " + std::to_string(std::size(parts) - shown) + " more" : some;
}

/// Appends `item` unless `list` already holds an equal one.
template <class T>
void add_unique(std::vector<T>& list, T item) {
  if (!std::ranges::contains(list, item)) list.push_back(std::move(item));
}

std::vector<std::string_view> split(std::string_view text, char separator);
std::string_view trim(std::string_view text);
std::string lowercase(std::string_view text);
std::string uppercase(std::string_view text);
/// The `position`th word in single quotes, from 0, or empty.
std::string_view quoted_word(std::string_view text, std::size_t position = 0);

/// The value of `digits`, if it is a decimal number and nothing else.
std::optional<std::uint32_t> parse_decimal(std::string_view digits);

/// Bytes in the first character of `text`. A byte that is not UTF-8 is a character of its own.
std::size_t character_size(std::string_view text);
std::size_t count_characters(std::string_view text);

}  // namespace core
