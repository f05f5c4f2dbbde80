#include "server/platform/libclang.hpp"

#include <dlfcn.h>
#include <array>

#include "core/base/text.hpp"
#include "server/platform/environment.hpp"

namespace server::platform {

namespace {

using core::Path;

/// Clang searches the folders in these for includes.
constexpr std::array include_variables{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE",
                                       "EXTERNAL_INCLUDE"};

core::Result<Path> clang_on_path() { return find_program("clang").transform(&Path::without_links); }

/// The loader's own folders come first; Debian and its kin put the release in the name.
std::vector<std::string> likely_libraries() {
  constexpr int oldest = 11;
  constexpr int newest = 40;
  std::vector<std::string> all{"libclang.so.13", "libclang.so"};
  for (int release = newest; release >= oldest; --release) {
    all.push_back(fmt::format("libclang-{}.so.1", release));
    all.push_back(fmt::format("/usr/lib/llvm-{}/lib/libclang.so.1", release));
  }
  if (const core::Result<Path> compiler = clang_on_path()) {
    for (const char* name : {"lib/libclang.so.13", "lib/libclang.so"})
      all.push_back((compiler->parent().parent() / name).text());
  }
  return all;
}

core::Result<void*> open_library(const std::string& chosen) {
  if (!chosen.empty()) {
    if (void* library = dlopen(chosen.c_str(), RTLD_LAZY)) return library;
    return core::fail("libclang cannot be loaded: {}", dlerror());
  }
  for (const std::string& name : likely_libraries()) {
    if (void* library = dlopen(name.c_str(), RTLD_LAZY)) return library;
  }
  return core::fail("libclang is not installed");
}

/// Empty if it is some other library.
Path file_of_libclang(void* handle) {
  Dl_info info{};
  return dladdr(dlsym(handle, "clang_createIndex"), &info) != 0 ? Path::canonical(info.dli_fname) : Path{};
}

std::vector<Path> release_folders_for(const Path& library) {
  constexpr std::string_view numbered = "libclang-";
  std::vector<Path> folders;
  // Debian keeps libclang-19.so.1 apart from the rest of its release.
  if (library.name().starts_with(numbered)) {
    const std::string_view release = core::split(library.name().substr(numbered.size()), '.').front();
    folders.push_back(Path::verbatim(fmt::format("/usr/lib/llvm-{}/lib/clang", release)));
  }
  folders.push_back(library.parent() / "clang");
  folders.push_back(library.parent().parent() / "lib/clang");
  return folders;
}

std::vector<Path> system_include_folders() {
  std::vector<Path> folders{Path::verbatim("/usr/include"), Path::verbatim("/usr/local/include")};
  for (const char* name : include_variables) {
    for (const std::string& folder : list_in_variable(name))
      folders.push_back(Path::verbatim(folder.empty() ? "." : folder));
  }
  return folders;
}

}  // namespace

core::Result<core::ClangInstallation> load_libclang(const std::string& chosen) {
  return open_library(chosen).transform([](void* handle) {
    const Path library = file_of_libclang(handle);
    return core::ClangInstallation{
        .library = library,
        .find_symbol = [handle](const std::string& name) { return dlsym(handle, name.c_str()); },
        .release_folders = release_folders_for(library),
        .include_folders = system_include_folders()};
  });
}

std::vector<std::string> libclang_environment() {
  std::vector<std::string> parts{clang_on_path().value_or(Path{}).text()};
  const auto add = [&parts](const char* name) {
    if (const std::optional<std::string> value = variable(name))
      parts.push_back(fmt::format("{}={}", name, *value));
  };
  add("LD_LIBRARY_PATH");
  for (const char* name : include_variables) add(name);
  return parts;
}

}  // namespace server::platform
