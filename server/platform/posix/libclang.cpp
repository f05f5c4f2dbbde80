#include "server/platform/libclang.hpp"

#include <dlfcn.h>

#include "core/base/text.hpp"
#include "server/platform/libclang_search.hpp"

namespace server::platform {

using core::Path;

/// Empty if it is some other library.
static Path file_of_libclang(void* handle) {
  Dl_info info{};
  return dladdr(dlsym(handle, "clang_createIndex"), &info) != 0 ? Path::canonical(info.dli_fname) : Path{};
}

// The loader's own folders come first; Debian and its kin put the release in the name.
std::vector<std::string> likely_libclangs(const Path& clang) {
  constexpr int oldest = 11;
  constexpr int newest = 40;
  std::vector<std::string> all{"libclang.so.13", "libclang.so"};
  for (int release = newest; release >= oldest; --release) {
    all.push_back(fmt::format("libclang-{}.so.1", release));
    all.push_back(fmt::format("/usr/lib/llvm-{}/lib/libclang.so.1", release));
  }
  for (const char* name : {"lib/libclang.so.13", "lib/libclang.so"}) {
    if (!clang.empty()) all.push_back((clang.parent().parent() / name).text());
  }
  return all;
}

std::vector<Path> folders_of_releases() { return {Path::verbatim("/usr/include/c++")}; }

core::Result<core::ClangInstallation> open_libclang(const std::string& name) {
  void* handle = dlopen(name.c_str(), RTLD_LAZY);
  if (handle == nullptr) return core::fail("{}", dlerror());
  core::ClangInstallation installation{
      .library = file_of_libclang(handle),
      .find_symbol = [handle](const std::string& symbol) { return dlsym(handle, symbol.c_str()); },
      .include_folders = {Path::verbatim("/usr/include"), Path::verbatim("/usr/local/include")}};
  // Debian keeps libclang-19.so.1 apart from the rest of its release.
  constexpr std::string_view numbered = "libclang-";
  if (const std::string_view file = installation.library.name(); file.starts_with(numbered)) {
    const std::string_view release = core::split(file.substr(numbered.size()), '.').front();
    installation.release_folders.push_back(Path::verbatim(fmt::format("/usr/lib/llvm-{}/lib/clang", release)));
  }
  return installation;
}

std::string_view libclang_packages() {
  return "libclang-dev on Debian and Ubuntu, clang-libs on Fedora, clang on Arch";
}

}  // namespace server::platform
