// For a host type that a library writes member by member, as encase does: whether it has the shader's members,
// in their order and with their types.
#pragma once

#include "core/host/comparison.hpp"

namespace core {

/// `pair` must have both sides. The result points into it.
HostComparison compare_in_order(const HostPair& pair);

}  // namespace core
