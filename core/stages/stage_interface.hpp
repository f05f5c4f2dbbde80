#pragma once

#include "core/model/facts.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Fills in the `interface` of each entry point of a graphics stage.
void add_stage_interfaces(const Declarations& source, ShaderFacts& facts);

/// How many locations a value takes. Empty when its size is unknown.
std::optional<std::uint64_t> locations_of(const Type& type, Language language);

}  // namespace core
