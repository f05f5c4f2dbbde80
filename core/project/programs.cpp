#include "core/project/programs.hpp"

#include <cstdlib>
#include <filesystem>

#include "core/base/text.hpp"
#include "core/source/paths.hpp"

namespace core {
namespace {

namespace fs = std::filesystem;

bool is_executable(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  constexpr fs::perms by_anyone = fs::perms::owner_exec | fs::perms::group_exec | fs::perms::others_exec;
  return fs::is_regular_file(status) && (status.permissions() & by_anyone) != fs::perms::none;
}

}  // namespace

Result<std::string> find_program(const std::string& name) {
  if (name.contains('/')) {
    std::error_code error;
    if (is_executable(name)) return fs::absolute(name, error).lexically_normal();
    return fail("{} is not an executable file", name);
  }
  const char* folders = std::getenv("PATH");
  for (const std::string_view folder : split(folders != nullptr ? folders : "", ':')) {
    if (folder.starts_with('/') && is_executable(child_of(folder, name))) return child_of(folder, name);
  }
  return fail("there is no {} on PATH", name);
}

}  // namespace core
