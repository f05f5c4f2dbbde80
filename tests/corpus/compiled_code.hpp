#pragma once

#include <string>
#include <vector>

#include "core/workspace/workspace.hpp"

namespace corpus {

/// What the real compiler makes of one unit.
struct CompiledCode {
  std::vector<std::string> entry_points;  // the SPIR-V of each without its names, or empty where there is none
  std::string error;                      // the first

  [[nodiscard]] bool has_code() const;
  /// Where there was an error before, any will do after.
  [[nodiscard]] bool is_kept_in(const CompiledCode& after) const;
};

CompiledCode compile_without_names(const core::Unit& unit, core::Compiler& compiler);

}  // namespace corpus
