#pragma once

#include <optional>
#include <span>
#include <string>

#include "core/project/settings.hpp"

namespace core {

/// What one run of a shader compiler was told.
struct CompilerRun {
  Settings settings;
  std::string output;  // as written; may be empty
};

/// From a command line of dxc, glslc, glslang or slangc that ran in `folder`. Empty for any other program.
std::optional<CompilerRun> read_compiler_flags(std::span<const std::string> words, const std::string& folder,
                                               const std::string& origin);

}  // namespace core
