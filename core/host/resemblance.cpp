#include "core/host/resemblance.hpp"

#include <algorithm>
#include <ranges>

#include "core/layout/member_names.hpp"

namespace core {
namespace {

bool are_one_word(std::string_view one, std::string_view other) {
  if (one.size() > other.size()) std::swap(one, other);
  return one == other || (one.size() >= 3 && other.starts_with(one));
}

/// The greatest sum of `weight` over pairs of members that keep their order on both sides.
double best_in_order(std::size_t rows, std::size_t columns, const auto& weight) {
  std::vector<double> best(columns + 1);
  for (std::size_t row = 0; row < rows; ++row) {
    double diagonal = 0;
    for (std::size_t column = 0; column < columns; ++column) {
      const double with_pair = diagonal + weight(row, column);
      diagonal = best[column + 1];
      best[column + 1] = std::max({with_pair, best[column], diagonal});
    }
  }
  return best.back();
}

}  // namespace

SplitName::SplitName(std::string_view written) : plain(plain_name(written)), words(words_in(written)) {}

double resemblance(const SplitName& one, const SplitName& other) {
  if (one.plain == other.plain) return 1;
  const auto shared = static_cast<double>(std::ranges::count_if(one.words, [&other](const std::string& word) {
    return std::ranges::any_of(other.words,
                               [&word](const std::string& each) { return are_one_word(word, each); });
  }));
  constexpr double ceiling = 0.9;
  if (shared > 0)
    return ceiling * std::min(1.0, 2 * shared / static_cast<double>(one.words.size() + other.words.size()));
  const auto& [shorter, longer] =
      std::minmax(one.plain, other.plain, [](const auto& a, const auto& b) { return a.size() < b.size(); });
  return shorter.size() >= 4 && longer.contains(shorter) ? 0.5 : 0;
}

MemberResemblance resemblance(std::span<const SplitName> shader, std::span<const SplitName> host) {
  std::vector<double> weights;
  weights.reserve(shader.size() * host.size());
  double same_anywhere = 0;
  for (const SplitName& ours : shader) {
    for (const SplitName& theirs : host) weights.push_back(resemblance(ours, theirs));
    if (std::ranges::contains(host, ours.plain, &SplitName::plain)) ++same_anywhere;
  }
  const auto weight = [&](std::size_t row, std::size_t column) { return weights[row * host.size() + column]; };
  const double same = best_in_order(shader.size(), host.size(), [&](std::size_t row, std::size_t column) {
    return weight(row, column) < 1 ? 0.0 : 1.0;
  });
  // Members that have changed places are what we are looking for, so they cost little.
  constexpr double out_of_order = 0.9;
  const double total =
      best_in_order(shader.size(), host.size(), weight) + out_of_order * (same_anywhere - same);
  return {std::min(total, static_cast<double>(shader.size()) - (1 - out_of_order) * (same_anywhere - same)),
          static_cast<std::size_t>(same), static_cast<std::size_t>(same_anywhere)};
}

}  // namespace core
