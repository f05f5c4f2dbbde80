// The flags that a C++ file is read with.
#pragma once

#include <string>
#include <vector>

#include "core/model/host.hpp"

namespace core {

struct CppCommand {
  std::vector<std::string> flags;
  std::string origin;
  bool is_from_build = false;
  std::vector<FileStamp> stamps;
  std::string failure;  // if not empty, why the build's flags cannot be read
};

/// The file's own command in compile_commands.json, else that of the nearest file, then the settings' flags.
CppCommand command_for(const HostSource& source);

}  // namespace core
