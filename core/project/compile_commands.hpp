#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/project/settings.hpp"

namespace core {

struct CompileCommands {
  FileRef file;
  std::map<std::string, Variants> by_shader;  // a variant for each command, by the canonical path of its file
  std::vector<Problem> problems;
};

/// Commands of other programs, such as a C++ compiler, are passed over.
CompileCommands read_compile_commands(FileRef file);

}  // namespace core
