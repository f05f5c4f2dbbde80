#pragma once

#include <span>

#include "core/model/facts.hpp"

namespace core::rules {

/// Whether compiled code could change the findings of one file, whose use is so far known only by names. A note
/// on a resource that only dead code uses does not count, unless the settings name its rule.
bool needs_proof_of_use(std::span<const ShaderFacts> shaders);

}  // namespace core::rules
