#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/project/settings.hpp"

namespace core {

/// As a shell splits words, except that a backslash before a letter stays, as it must in a Windows path.
std::vector<std::string> words_of(std::string_view command);

/// Replaces each `@file` with the words in it.
Result<void> expand_response_files(std::vector<std::string>& words, const Path& folder);

struct CompileCommands {
  FileRef file;
  std::map<Path, Variants> by_shader;  // a variant for each command
  std::vector<Problem> problems;
};

/// Commands of other programs, such as a C++ compiler, are passed over.
CompileCommands read_compile_commands(FileRef file);

}  // namespace core
