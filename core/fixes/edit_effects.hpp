// What a shader is before an edit, held against what it is after.
#pragma once

#include "core/base/result.hpp"
#include "core/fixes/affected_types.hpp"
#include "core/fixes/fix.hpp"

namespace core {

/// An error if `after` has a slot, a target or a finding that `before` has not, or a number that is no longer
/// known. With `keeps_bytes`, also if a byte has moved on the first target, or on another to any place but the
/// one that it has on the first. Both have one shader's facts for each target.
Result<void> check_effects(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after,
                           bool keeps_bytes, FaultFinder faults_in);

/// Whether a byte has moved on any target. `check_effects` has accepted the two.
bool moves_bytes(std::span<const ShaderFacts> before, std::span<const ShaderFacts> after);

/// Whether a struct of one of these names has another size or alignment.
bool resizes(const NameSet& names, const ShaderFacts& before, const ShaderFacts& after);

}  // namespace core
