#pragma once

#include "server/cli/batch.hpp"

namespace corpus {

/// Says whether each of `count` seeded renames was refused, or left the compiled code the same.
bool renames_keep_code(const std::vector<core::Path>& files, const server::Arguments& arguments,
                       std::uint32_t count);

}  // namespace corpus
