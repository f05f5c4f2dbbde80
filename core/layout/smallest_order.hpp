#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/model/layout.hpp"

namespace core {

/// The order of `members`, as their positions, in which they end soonest after `start`. Each must have a size.
/// It is exact unless there are very many of different shapes; members of one shape keep their order.
std::vector<std::size_t> smallest_order(std::span<const MemberLayout> members, Bytes start,
                                        const LayoutOptions& options);

}  // namespace core
