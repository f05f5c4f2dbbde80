#include "server/platform/folders.hpp"

#include <random>
#include <thread>

#include "core/base/windows/win32.hpp"
#include "core/source/disk.hpp"

namespace server::platform {

core::Result<core::Path> temporary_folder() {
  core::Path folder = core::Path::canonical(core::win32::narrow(
      core::win32::text_from([](wchar_t* buffer, DWORD size) { return GetTempPathW(size, buffer); })));
  if (!core::disk::is_folder(folder))
    return core::fail("there is no temporary folder {}: set TMP to one", folder);
  return folder;
}

// It takes the access list of its parent, and each user has a temporary folder of their own.
core::Result<core::Path> make_private_folder(const core::Path& parent, std::string_view prefix) {
  core::Path path = parent / fmt::format("{}{:08x}", prefix, std::random_device{}());
  if (CreateDirectoryW(path.native().c_str(), nullptr) != 0) return path;
  const std::error_code error = core::win32::last_error();
  return core::fail("cannot make the folder {}: {}", path, error.message());
}

// A folder cannot be locked, so a file in it is, which goes with its handle.
core::Result<std::shared_ptr<void>> lock_folder(const core::Path& folder) {
  constexpr int max_refusals = 50;
  const std::filesystem::path file = (folder / ".shadelens-lock").native();
  for (int refusals = 0;; std::this_thread::sleep_for(std::chrono::milliseconds{10})) {
    core::win32::Handle lock = core::win32::own(
        CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, nullptr));
    if (lock) return std::shared_ptr<void>{std::move(lock)};
    // Access is denied for a moment while the last holder's file is being deleted.
    const std::error_code error = core::win32::last_error();
    if (error.value() != ERROR_SHARING_VIOLATION &&
        (error.value() != ERROR_ACCESS_DENIED || ++refusals > max_refusals))
      return core::fail("cannot lock {}: {}", folder, error.message());
  }
}

}  // namespace server::platform
