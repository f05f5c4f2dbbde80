// What the code of a module does with its resources. The module may be in either byte order.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/usage.hpp"

namespace core::spirv {

/// One for each entry point, in order. Resources have the names that `reflect` gives them.
Result<std::vector<EntryUsage>> usage_of(std::span<const std::uint32_t> module);

/// One for each storage image and storage texel buffer. None if the module does not parse.
std::vector<ImageFormat> storage_image_formats(std::span<const std::uint32_t> module);

}  // namespace core::spirv
