#pragma once

#include <string>
#include <vector>

#include "server/cli/batch.hpp"

namespace server {

struct FixOutcome {
  std::size_t fix_count = 0;
  std::size_t file_count = 0;
  std::vector<std::string> errors;
};

/// Applies the safe fixes for the findings in `batch`, until none is left, and writes the files. Each is first
/// tried on every variant of every known shader that reads the file, and dropped if it moves a byte or a slot
/// on that shader's first target, or gives it a new error or warning.
FixOutcome apply_fixes(const Batch& batch, const Arguments& arguments);

}  // namespace server
