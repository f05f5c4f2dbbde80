#include "server/platform/libclang.hpp"

#include <array>

#include "core/source/disk.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/libclang_search.hpp"

namespace server::platform {
namespace {

using core::Path;

/// Clang searches the folders in these for includes.
constexpr std::array include_variables{"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "INCLUDE",
                                       "EXTERNAL_INCLUDE"};
/// These lead to a libclang, or to Visual Studio's headers.
constexpr std::array search_variables{"LD_LIBRARY_PATH", "VCINSTALLDIR", "VCToolsInstallDir"};

Path clang_on_path() { return find_program("clang").transform(&Path::without_links).value_or(Path{}); }

core::Result<core::ClangInstallation> open_first_libclang(const std::string& chosen) {
  if (!chosen.empty()) {
    return open_libclang(chosen).transform_error(
        [](const core::Error& why) { return core::Error{"libclang cannot be loaded: " + why.message}; });
  }
  for (const std::string& name : likely_libclangs(clang_on_path())) {
    if (core::Result<core::ClangInstallation> installation = open_libclang(name)) return installation;
  }
  return core::fail("libclang is not installed");
}

}  // namespace

core::Result<core::ClangInstallation> load_libclang(const std::string& chosen) {
  return open_first_libclang(chosen).transform([](core::ClangInstallation installation) {
    installation.release_folders.push_back(installation.library.parent() / "clang");
    installation.release_folders.push_back(installation.library.parent().parent() / "lib/clang");
    for (const char* name : include_variables) {
      for (const std::string& folder : list_in_variable(name))
        installation.include_folders.push_back(Path::verbatim(folder.empty() ? "." : folder));
    }
    return installation;
  });
}

std::vector<std::string> libclang_environment() {
  std::vector<std::string> parts{clang_on_path().text()};
  const auto add = [&parts](const char* name) {
    if (const std::optional<std::string> value = variable(name))
      parts.push_back(fmt::format("{}={}", name, *value));
  };
  std::ranges::for_each(search_variables, add);
  std::ranges::for_each(include_variables, add);
  for (const Path& folder : folders_of_releases()) {
    core::PathSet releases;
    for (const core::disk::Entry& entry : core::disk::list(folder).entries) releases.insert(entry.path);
    for (const Path& release : releases) parts.push_back(release.text());
  }
  return parts;
}

}  // namespace server::platform
