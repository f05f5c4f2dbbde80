// The analyses answer for the flags that we follow. What another flag could change is taken back here.
#pragma once

#include <span>
#include <vector>

#include "core/model/doubt.hpp"
#include "core/model/facts.hpp"

namespace core {

/// Makes each doubted fact unknown, and names the doubts among the assumptions.
/// `start` is where a finding about the whole shader goes.
void withhold_doubted(std::span<const Doubt> doubts, const SourceRange& start, ShaderFacts& facts);

}  // namespace core
