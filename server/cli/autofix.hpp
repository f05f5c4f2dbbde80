#pragma once

#include <string>
#include <vector>

#include "server/cli/batch.hpp"

namespace server {

struct FixOutcome {
  std::size_t fix_count = 0;
  std::size_t file_count = 0;
  std::vector<std::string> refusals;  // one for each safe fix that was not applied, with the reason
  std::vector<std::string> errors;
};

/// Applies the safe fixes for the findings in `batch`, until none is left, and writes the files. Each must pass
/// `check_fixes`, and then compile with no other effect in every variant of every shader that reads the file.
FixOutcome apply_fixes(const Batch& batch, const Arguments& arguments);

}  // namespace server
