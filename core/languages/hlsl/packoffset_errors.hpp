#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// Adds an error for each `packoffset` that DXC refuses, since Slang accepts nearly all of them.
/// It expects `facts.resources` to be filled, with their use.
void add_packoffset_errors(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
