#include "server/platform/environment.hpp"

#include <cstdlib>

#include "core/base/file_servers.hpp"
#include "core/base/text.hpp"
#include "server/platform/system_conventions.hpp"

namespace server::platform {
namespace {

/// Unlike `Path::canonical`, it leaves links as they are.
core::Path users_path(std::string_view written) {
  core::file_servers::allow(written);
  return core::Path::verbatim(written);
}

}  // namespace

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>{value} : std::nullopt;
}

std::vector<std::string> list_in_variable(const char* name) {
  std::vector<std::string> entries;
  if (const std::optional<std::string> value = variable(name)) {
    for (const std::string_view entry : core::split(*value, list_separator())) entries.emplace_back(entry);
  }
  return entries;
}

std::optional<core::Path> folder_in_variable(const char* name) {
  const std::string value = variable(name).value_or("");
  return core::is_absolute(value) ? std::optional{users_path(value)} : std::nullopt;
}

core::Result<core::Path> find_program(const std::string& name) {
  if (core::has_folder(name)) {
    if (const auto path = executable_at(users_path(name)))
      return core::Path::canonical(".").joined(path->text());
    return core::fail("{} is not an executable file: check the path and its permissions", name);
  }
  for (std::string_view folder : list_in_variable("PATH")) {
    // Windows lets an entry be quoted.
    if (folder.size() > 1 && folder.starts_with('"') && folder.ends_with('"'))
      folder = folder.substr(1, folder.size() - 2);
    if (!core::is_absolute(folder)) continue;
    if (std::optional<core::Path> path = executable_at(users_path(folder) / name)) return std::move(*path);
  }
  return core::fail("there is no {} on PATH: install it, or add its folder to PATH", name);
}

}  // namespace server::platform
