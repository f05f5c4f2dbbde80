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

bool is_identifier(std::string_view word);

/// Whether a project may have `flag` passed to the user's DXC: it names no file, and moves no byte and no slot.
bool is_harmless_dxc_flag(std::string_view flag);

/// From a command line of dxc, glslc, glslang or slangc that ran in `folder`. Empty for any other program.
std::optional<CompilerRun> read_compiler_flags(std::span<const std::string> words, const Path& folder,
                                               const std::string& origin);

}  // namespace core
