// An earlier end is never worse for what follows, so of all orders of the same members only the one that ends
// first needs to be continued.
#include "core/layout/smallest_order.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <ranges>

#include "core/layout/layout_engine.hpp"

namespace core {
namespace {

/// No packing aligns anything to more than a vector of four doubles.
constexpr Bytes period = 32;
constexpr std::size_t max_steps = 2'000'000;

/// For each end of the member before: the padding that a member gets, and its size, within the period.
using Shape = std::array<std::pair<Bytes, Bytes>, period>;

Shape shape_of(const MemberLayout& member, const LayoutOptions& options) {
  Shape shape;
  for (Bytes end = 0; end < period; ++end)
    shape.at(end) = {offset_after(period + end, member, options).value_or(period + end) - period - end,
                     *member.layout->size % period};
  return shape;
}

/// One member of an order. Orders that start alike share those.
struct Step {
  std::size_t previous = 0;
  std::size_t shape = 0;
};

struct Partial {
  Bytes padding = 0;
  Bytes end = 0;  // within the period
  Step last;
};

}  // namespace

std::vector<std::size_t> smallest_order(std::span<const MemberLayout> members, Bytes start,
                                        const LayoutOptions& options) {
  std::vector<Shape> shapes;
  std::vector<std::vector<std::size_t>> positions;  // of the members of each shape
  for (std::size_t at = 0; at < members.size(); ++at) {
    const Shape shape = shape_of(members[at], options);
    const auto index = static_cast<std::size_t>(std::ranges::find(shapes, shape) - shapes.begin());
    if (index == shapes.size()) {
      shapes.push_back(shape);
      positions.emplace_back();
    }
    positions[index].push_back(at);
  }

  using Counts = std::vector<std::uint16_t>;
  const std::size_t width =
      std::max<std::size_t>(max_steps / (members.size() * shapes.size() + 1) / (members.size() / 16 + 1), 1);
  std::vector<std::pair<Counts, Partial>> level{{Counts(shapes.size()), {.end = start % period}}};
  std::vector<Step> steps;
  for (std::size_t placed = 0; placed < members.size(); ++placed) {
    std::map<Counts, Partial> next;
    for (const auto& [counts, partial] : level) {
      steps.push_back(partial.last);
      for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        if (counts[shape] == positions[shape].size()) continue;
        const auto [padding, size] = shapes[shape].at(partial.end);
        Counts more = counts;
        ++more[shape];
        const auto [best, is_new] = next.try_emplace(std::move(more));
        if (!is_new && best->second.padding <= partial.padding + padding) continue;
        best->second = {
            partial.padding + padding, (partial.end + padding + size) % period, {steps.size() - 1, shape}};
      }
    }
    // Those that have most of the earliest members come first, and so win ties.
    level.assign_range(next | std::views::reverse | std::views::as_rvalue);
    std::ranges::stable_sort(level, {}, [](const auto& entry) { return entry.second.padding; });
    level.resize(std::min(level.size(), width));
  }

  std::vector<std::size_t> order(members.size());
  Step step = level.front().second.last;
  for (std::size_t& position : order | std::views::reverse) {
    position = positions[step.shape].back();
    positions[step.shape].pop_back();
    step = steps[step.previous];
  }
  return order;
}

}  // namespace core
