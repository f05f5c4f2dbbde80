// What the entry points do with the resources.
#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// Fills `facts.uses` and each resource's `referenced` and `used`: from compiled code where there is some, and
/// else from the names that each entry point can reach.
void add_uses(const Evidence& evidence, ShaderFacts& facts);

/// Fills in each entry point's `ranges`, once the slots are known.
void add_slot_ranges(ShaderFacts& facts);

}  // namespace core
