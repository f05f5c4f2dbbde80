#include "server/platform/file_writes.hpp"

#include <thread>
#include <vector>

#include "core/base/windows/win32.hpp"

namespace server::platform {
namespace {

std::error_code error_unless(bool has_succeeded) {
  return has_succeeded ? std::error_code{} : core::win32::last_error();
}

std::error_code write_whole(const core::Path& path, std::string_view bytes, DWORD disposition) {
  const core::win32::Handle file = core::win32::open(path, GENERIC_WRITE, disposition);
  DWORD written = 0;
  return error_unless(
      file && WriteFile(file.get(), bytes.data(), static_cast<DWORD>(bytes.size()), &written, nullptr) != 0 &&
      SetEndOfFile(file.get()) != 0);
}

std::error_code once_released(const auto& attempt) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{1};
  for (;; std::this_thread::sleep_for(std::chrono::milliseconds{20})) {
    const std::error_code error = attempt();
    // A rename over an open file is denied access.
    const bool is_held = error.value() == ERROR_SHARING_VIOLATION || error.value() == ERROR_LOCK_VIOLATION ||
                         error.value() == ERROR_USER_MAPPED_FILE || error.value() == ERROR_ACCESS_DENIED;
    if (!is_held || std::chrono::steady_clock::now() > deadline) return error;
  }
}

}  // namespace

bool is_read_only(const core::Path& file) {
  return (GetFileAttributesW(file.native().c_str()) & FILE_ATTRIBUTE_READONLY) != 0;
}

// A file system without access lists refuses both calls, and has nothing to lose.
std::error_code copy_permissions(const core::Path& from, const core::Path& to) {
  DWORD size = 0;
  GetFileSecurityW(from.native().c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> descriptor(size);
  if (GetFileSecurityW(from.native().c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size) != 0)
    SetFileSecurityW(to.native().c_str(), DACL_SECURITY_INFORMATION, descriptor.data());
  return {};
}

std::error_code create_file(const core::Path& file, std::string_view bytes) {
  return write_whole(file, bytes, CREATE_NEW);
}

std::error_code overwrite(const core::Path& file, std::string_view bytes) {
  return once_released([&] { return write_whole(file, bytes, OPEN_EXISTING); });
}

std::error_code rename_over(const core::Path& draft, const core::Path& file) {
  const std::filesystem::path from = draft.native();
  const std::filesystem::path to = file.native();
  return once_released(
      [&] { return error_unless(MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING) != 0); });
}

}  // namespace server::platform
