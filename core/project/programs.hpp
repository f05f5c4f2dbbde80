#pragma once

#include <string>

#include "core/base/result.hpp"

namespace core {

/// The absolute path of an executable: `name` itself if it has a slash, and else the first on PATH. Relative
/// folders on PATH are passed over, since they would let a project supply the program.
Result<std::string> find_program(const std::string& name);

}  // namespace core
