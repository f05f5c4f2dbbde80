#pragma once

#include <string>
#include <vector>

#include "core/base/path.hpp"

namespace server::platform {

/// One line that the C runtime of `executable` splits into these arguments again.
std::string command_line_for(const core::Path& executable, const std::vector<std::string>& arguments);

}  // namespace server::platform
