#pragma once

#include "server/cli/batch.hpp"

namespace corpus {

/// Cuts real code three letters into a name, at `places` places of each language, and asks for the rest.
void measure_completions(const std::vector<core::Path>& files, const server::Arguments& arguments,
                         std::uint32_t places);

}  // namespace corpus
