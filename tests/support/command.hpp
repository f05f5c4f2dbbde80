#pragma once

#include <string>
#include <vector>

#include "tests/support/executable.hpp"
#include "tests/support/scratch_folder.hpp"

namespace tests {

struct Outcome {
  int status = 0;
  std::string out;
  std::string error;
};

/// As one word, whatever it holds.
inline std::string for_shell(std::string_view word) {
  std::string quoted = "'";
  for (const char c : word) quoted += c == '\'' ? std::string{"'\\''"} : std::string{c};
  return quoted + "'";
}

/// In `folder`, with a cache of its own there.
Outcome run_program(const std::string& executable, const ScratchFolder& folder,
                    const std::vector<std::string>& arguments);

/// Runs the real executable in `folder`.
inline Outcome shadelens(const ScratchFolder& folder, const std::vector<std::string>& arguments) {
  return run_program(executable(), folder, arguments);
}

}  // namespace tests
