// The flags that a C++ file is read with.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/model/host.hpp"

namespace core {

struct CppFlags {
  std::vector<std::string> kept;
  std::vector<std::string> dropped;
};

/// Keeps, in clang's spelling and with absolute paths, the flags of GCC, clang or MSVC that can move a member.
/// They come from a project's files, so no other may reach clang: some load code or write files.
CppFlags layout_flags(std::span<const std::string> words, const Path& folder);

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
