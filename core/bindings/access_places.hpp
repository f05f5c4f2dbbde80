#pragma once

#include "core/model/facts.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Sets the ranges of `traced`. SPIR-V gives only lines, so the rest is found in the code there.
void place_access(TracedAccess& traced, const ShaderFacts& facts, const Declarations& source);

}  // namespace core
