#include "core/base/suggestion.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/text.hpp"

namespace core {
namespace {

constexpr std::size_t max_listed = 30;

std::string letters_of(std::string_view word) {
  std::string letters = lowercase(word.substr(0, 100));
  std::erase_if(letters, [](char c) { return c == '_' || c == '-'; });
  return letters;
}

/// Two letters that changed places count as one slip.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::ranges::iota(row, 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t taken = 1; taken <= from.size(); ++taken) {
    std::swap(two_above, above);
    std::swap(above, row);
    row[0] = taken;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t replaced = above[at - 1] + (from[taken - 1] == to[at - 1] ? 0 : 1);
      row[at] = std::min({replaced, above[at] + 1, row[at - 1] + 1});
      if (taken > 1 && at > 1 && from[taken - 1] == to[at - 2] && from[taken - 2] == to[at - 1])
        row[at] = std::min(row[at], two_above[at - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view closest(std::string_view word, std::span<const std::string_view> choices) {
  const std::string written = letters_of(word);
  std::string_view best;
  std::size_t best_distance = (written.size() + 1) / 3 + 1;
  for (const std::string_view choice : choices) {
    const std::string letters = letters_of(choice);
    const bool is_its_start = written.size() >= 3 && letters.starts_with(written);
    const std::size_t distance = std::min(edit_distance(written, letters), is_its_start ? 1 : best_distance);
    if (distance >= best_distance) continue;
    best = choice;
    best_distance = distance;
  }
  return best;
}

std::string not_one_of(std::string_view word, std::string_view noun,
                       std::span<const std::string_view> choices) {
  const std::string_view meant = closest(word, choices);
  if (!meant.empty()) return fmt::format("'{}' is not {}: did you mean '{}'?", word, noun, meant);
  return fmt::format("'{}' is not {}: use one of {}", word, noun, join_some(choices, max_listed));
}

}  // namespace core
