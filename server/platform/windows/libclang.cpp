#include "server/platform/libclang.hpp"

#include <algorithm>
#include <array>

#include "core/base/windows/win32.hpp"
#include "core/source/disk.hpp"
#include "server/platform/environment.hpp"
#include "server/platform/libclang_search.hpp"

namespace server::platform {
namespace {

using core::Path;

/// LLVM's installer is a 32-bit program, and notes its folder in that half of the registry.
Path registered_llvm() {
  std::array<wchar_t, 1024> folder{};
  DWORD size = sizeof folder;
  RegGetValueW(HKEY_LOCAL_MACHINE, LR"(SOFTWARE\WOW6432Node\LLVM\LLVM)", nullptr, RRF_RT_REG_SZ, nullptr,
               folder.data(), &size);
  return Path::verbatim(core::win32::narrow(folder.data()));
}

/// The `VC` of each `Microsoft Visual Studio/RELEASE/EDITION`, the newest first.
std::vector<Path> visual_cpp_folders(const Path& programs) {
  std::vector<core::disk::Entry> releases = core::disk::list(programs / "Microsoft Visual Studio").entries;
  // After 2022, a release goes by its version, which is shorter than a year.
  std::ranges::sort(releases, std::greater{}, [](const core::disk::Entry& each) {
    return std::pair{each.path.name().size() < 4, each.path.name()};
  });
  std::vector<Path> folders;
  for (const core::disk::Entry& release : releases) {
    for (const core::disk::Entry& edition : core::disk::list(release.path).entries)
      folders.push_back(edition.path / "VC");
  }
  return folders;
}

}  // namespace

std::vector<std::string> likely_libclangs(const Path& clang) {
  std::vector<Path> llvms{clang.parent().parent(), registered_llvm()};
  std::vector<Path> studios;
  if (const std::optional<Path> in_use = folder_in_variable("VCINSTALLDIR")) studios.push_back(*in_use);
  for (const char* name : {"ProgramW6432", "ProgramFiles(x86)"}) {
    const std::optional<Path> programs = folder_in_variable(name);
    if (!programs) continue;
    llvms.push_back(*programs / "LLVM");
    studios.append_range(visual_cpp_folders(*programs));
  }
  for (const Path& studio : studios) llvms.push_back(studio / "Tools/Llvm/x64");
  std::vector<std::string> all;
  for (const Path& llvm : llvms) {
    if (!llvm.empty()) all.push_back((llvm / "bin/libclang.dll").text());
  }
  return all;
}

std::vector<Path> folders_of_releases() {
  std::vector<Path> folders;
  for (const char* name : {"ProgramW6432", "ProgramFiles(x86)"}) {
    const std::optional<Path> programs = folder_in_variable(name);
    if (!programs) continue;
    folders.push_back(*programs / "Windows Kits/10/Include");
    for (const Path& studio : visual_cpp_folders(*programs)) folders.push_back(studio / "Tools/MSVC");
  }
  return folders;
}

core::Result<core::ClangInstallation> open_libclang(const std::string& name) {
  // A bare name must not be taken from the project's folder.
  const bool is_path = core::has_folder(name);
  HMODULE library =
      is_path ? LoadLibraryExW(Path::canonical(name).native().c_str(), nullptr,
                               LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR | LOAD_LIBRARY_SEARCH_DEFAULT_DIRS)
              : LoadLibraryExW(core::win32::widen(name).c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  if (library == nullptr) return core::fail("{}: {}", name, core::win32::last_error().message());
  return core::ClangInstallation{.library = core::win32::file_of_module(library),
                                 .find_symbol =
                                     [library](const std::string& symbol) {
                                       return reinterpret_cast<void*>(GetProcAddress(library, symbol.c_str()));
                                     },
                                 // MSYS2's library would lay structs out as mingw does.
                                 .target = "x86_64-pc-windows-msvc"};
}

std::string_view libclang_packages() {
  return "`winget install LLVM.LLVM`, or Visual Studio's \"C++ Clang Compiler for Windows\"";
}

}  // namespace server::platform
