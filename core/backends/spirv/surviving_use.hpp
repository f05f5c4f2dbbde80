#pragma once

#include <cstdint>
#include <span>

#include "core/model/usage.hpp"

namespace core {

/// Narrows `usage`, of the one entry point in Slang's unoptimised `module`, to the resources that survive
/// optimisation. DXC drops the others before it gives out registers.
void keep_surviving_use(EntryUsage& usage, std::span<const std::uint32_t> module, Language language);

}  // namespace core
