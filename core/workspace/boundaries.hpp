#pragma once

#include "core/workspace/unit.hpp"

namespace core {

/// Adds what the checks against the host program and against other stages start from. It reads no other file.
void add_boundaries(const Unit& unit, ShaderFacts& facts);

}  // namespace core
