#pragma once

#include <vector>

#include "core/bindings/resources.hpp"
#include "core/sema/reachability.hpp"

namespace core {

/// The shared memory and the payloads of one of `facts.uses`, with the target's limits.
std::vector<MemoryUse> limited_memory_of(const EntryUse& use, const Reach& reach, const Evidence& evidence,
                                         const ShaderFacts& facts);

}  // namespace core
