#pragma once

#include <cstdint>
#include <random>

namespace tests {

/// A seed gives the same throws on every machine: the standard fixes what mt19937 gives, though not what its
/// distributions do. Throw once in a statement, since compilers evaluate arguments in different orders.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : random_(seed) {}

  /// Both ends are included.
  std::uint32_t between(std::uint32_t low, std::size_t high) { return low + random_() % (high - low + 1); }
  bool one_in(std::uint32_t times) { return between(1, times) == 1; }
  const auto& one_of(const auto& choices) { return choices[between(0, choices.size() - 1)]; }

 private:
  std::mt19937 random_;
};

}  // namespace tests
