#include "server/platform/system_conventions.hpp"

#include <filesystem>

#include "server/platform/environment.hpp"

namespace server::platform {

char list_separator() { return ':'; }

std::optional<core::Path> executable_at(const core::Path& path) {
  using std::filesystem::perms;
  std::error_code error;
  const std::filesystem::file_status status = std::filesystem::status(path.native(), error);
  constexpr perms by_anyone = perms::owner_exec | perms::group_exec | perms::others_exec;
  if (!is_regular_file(status) || (status.permissions() & by_anyone) == perms::none) return std::nullopt;
  return path;
}

std::optional<core::Path> user_cache_folder() {
  return folder_in_variable("XDG_CACHE_HOME").or_else([] {
    return folder_in_variable("HOME").transform([](const core::Path& home) { return home / ".cache"; });
  });
}

std::vector<core::Path> own_libraries() { return {}; }

void prefer_own_libraries() {}

}  // namespace server::platform
