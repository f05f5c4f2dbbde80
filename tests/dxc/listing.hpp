#pragma once

#include <string_view>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/compile.hpp"

namespace tests {

/// The resources in a DXIL listing, each with its whole slot and the contents of its buffer. The product reads
/// less of it, and shares no code with this, so that one mistake cannot be on both sides of a comparison.
core::Result<std::vector<core::CompiledResource>> resources_in_listing(std::string_view listing);

}  // namespace tests
