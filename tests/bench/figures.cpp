#include "tests/bench/figures.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <chrono>

namespace bench {

double milliseconds_of(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

double percentile(Times times, std::size_t percent) {
  std::ranges::sort(times);
  return times.at(times.size() * percent / 100);
}

void print_comparison_heading(const std::string& title) {
  fmt::println("\n{}\n{:<36}{:>9}{:>9}{:>9}{:>9}{:>9}", title, "ms", "median", "p95", "peer", "p95", "ratio");
}

void print_comparison(const std::string& what, const Times& ours, const Times& peer) {
  if (ours.empty()) return;
  fmt::print("{:<36}{:>9.2f}{:>9.2f}", what, percentile(ours, 50), percentile(ours, 95));
  if (!peer.empty())
    fmt::print("{:>9.1f}{:>9.1f}{:>9.1f}", percentile(peer, 50), percentile(peer, 95),
               percentile(peer, 50) / percentile(ours, 50));
  fmt::print("\n");
  std::fflush(stdout);
}

}  // namespace bench
