// The flags that a C++ file is read with.
#pragma once

#include <map>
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

/// Reads each version of a compile_commands.json once. Not thread-safe.
class CppCommands {
 public:
  /// The file's own command in compile_commands.json, else that of the nearest file, then the settings' flags.
  CppCommand command_for(const HostSource& source);

 private:
  struct Entry {
    Path file;
    Path folder;
    std::string command;
    std::vector<std::string> arguments;  // if it has them, in place of `command`
  };
  struct Database {
    std::string state;
    bool is_list = false;
    std::vector<Entry> entries;  // of C and C++ sources
  };

  static Database read(const FileStamp& stamp);
  void add_from_database(const FileStamp& stamp, const Path& path, CppCommand& out);

  std::map<Path, Database> databases_;
};

}  // namespace core
