#include "server/platform/system_conventions.hpp"

#include "core/base/windows/win32.hpp"
#include "core/source/disk.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/process.hpp"

namespace server::platform {

char list_separator() { return ';'; }

// A batch file will not do: cmd.exe would run what a project's defines say.
std::optional<core::Path> executable_at(const core::Path& path) {
  core::Path program = path.extension() == "exe" ? path : core::Path::verbatim(path.text() + ".exe");
  if (!core::disk::is_file(program)) return std::nullopt;
  return program;
}

std::optional<core::Path> user_cache_folder() { return folder_in_variable("LOCALAPPDATA"); }

std::vector<core::Path> own_libraries() {
  std::vector<core::Path> libraries;
  for (const char* name : {"slang-compiler.dll", "slang-glslang.dll", "dxcompiler.dll"}) {
    const core::Path path = this_executable().parent() / name;
    if (core::disk::is_file(path)) libraries.push_back(path);
  }
  return libraries;
}

void prefer_own_libraries() {
  SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  AddDllDirectory(
      std::filesystem::path{core::win32::widen(this_executable().parent().text())}.make_preferred().c_str());
}

}  // namespace server::platform
