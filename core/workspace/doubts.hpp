// The analyses answer for the flags that we follow. What another flag could change is taken back here.
#pragma once

#include <span>
#include <vector>

#include "core/model/doubt.hpp"
#include "core/model/facts.hpp"

namespace core {

/// Makes the doubted offsets, slots, use and formats unknown, before anything is compared with them.
void withhold_doubted_resources(std::span<const Doubt> doubts, ShaderFacts& facts);

/// The same for locations and errors, once `facts` is whole. It also tells the user of each doubt.
/// `start` is where a finding about the whole shader goes.
void report_doubts(std::span<const Doubt> doubts, const SourceRange& start, ShaderFacts& facts);

}  // namespace core
