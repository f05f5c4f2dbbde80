#include "server/platform/environment.hpp"

#include <cstdlib>
#include <filesystem>

#include "core/base/text.hpp"

namespace server::platform {

namespace {

bool is_executable(const std::filesystem::path& path) {
  using std::filesystem::perms;
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path, error);
  constexpr perms by_anyone = perms::owner_exec | perms::group_exec | perms::others_exec;
  return is_regular_file(status) && (status.permissions() & by_anyone) != perms::none;
}

std::optional<core::Path> folder_in_variable(const char* name) {
  const std::string value = variable(name).value_or("");
  return core::is_absolute(value) ? std::optional{core::Path::verbatim(value)} : std::nullopt;
}

}  // namespace

std::optional<std::string> variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? std::optional<std::string>{value} : std::nullopt;
}

std::vector<std::string> list_in_variable(const char* name) {
  std::vector<std::string> entries;
  if (const std::optional<std::string> value = variable(name)) {
    for (const std::string_view entry : core::split(*value, ':')) entries.emplace_back(entry);
  }
  return entries;
}

core::Result<core::Path> find_program(const std::string& name) {
  if (name.contains('/')) {
    if (is_executable(name)) return core::Path::canonical(".").joined(name);
    return core::fail("{} is not an executable file: check the path and its permissions", name);
  }
  for (const std::string& folder : list_in_variable("PATH")) {
    core::Path path = core::Path::verbatim(folder) / name;
    if (core::is_absolute(folder) && is_executable(path.native())) return path;
  }
  return core::fail("there is no {} on PATH: install it, or add its folder to PATH", name);
}

std::optional<core::Path> user_cache_folder() {
  return folder_in_variable("XDG_CACHE_HOME").or_else([] {
    return folder_in_variable("HOME").transform([](const core::Path& home) { return home / ".cache"; });
  });
}

}  // namespace server::platform
