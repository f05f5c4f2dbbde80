// shadelens.json, and the editor's settings, which have the same keys. docs/settings.md lists them.
#pragma once

#include <string>
#include <vector>

#include "core/project/settings.hpp"
#include "core/source/glob.hpp"

namespace core {

inline constexpr std::string_view settings_file_name = "shadelens.json";

struct Override {
  std::vector<Glob> files;
  Settings settings;
};

/// A bad key or value is left out, and is one of `problems`.
struct SettingsFile {
  FileRef file;
  Path folder;  // that its paths and globs start from
  Settings settings;
  std::vector<Override> overrides;
  std::vector<Glob> excluded;
  Path compile_commands;
  std::vector<Problem> problems;
  bool is_unreadable = false;  // as a whole
};

SettingsFile read_settings_file(FileRef file);

/// From the editor's JSON. Only the keys that an override can have are allowed.
SettingsFile read_editor_settings(std::string json, const Path& folder);

/// Every key that a project can set, for holding the schema and the manual against. A nested one is dotted.
std::vector<std::string> setting_names();

}  // namespace core
