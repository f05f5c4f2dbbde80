#pragma once

#include <string>
#include <vector>

#include "tests/support/scratch_folder.hpp"

namespace tests {

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

/// Runs the real executable in `folder`.
Outcome shadelens(const ScratchFolder& folder, const std::vector<std::string>& arguments);

}  // namespace tests
