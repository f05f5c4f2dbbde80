// Windows' API, and the little that every use of it needs. Only files in a folder named `windows` include it.
#pragma once

#include <windows.h>

#include <boost/nowide/convert.hpp>
#include <memory>
#include <string>
#include <system_error>

#include "core/base/file_servers.hpp"
#include "core/base/path.hpp"
#include "core/base/path_rules.hpp"

namespace core::win32 {

using boost::nowide::narrow;
using boost::nowide::widen;

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for either of the API's two marks of failure.
inline Handle own(HANDLE handle) { return Handle{handle == INVALID_HANDLE_VALUE ? nullptr : handle}; }

inline std::error_code last_error() { return {static_cast<int>(GetLastError()), std::system_category()}; }

/// Of a call that takes a buffer and its size, and gives the length, or at least that size if it needs more.
std::wstring text_from(const auto& call) {
  std::wstring text(MAX_PATH, L'\0');
  for (;; text.resize(2 * text.size())) {
    const std::size_t length = call(text.data(), static_cast<DWORD>(text.size()));
    if (length < text.size()) return text.substr(0, length);
  }
}

/// From the current folder, with `.` and `..` worked out, which Windows does before it follows links.
inline std::string full_path_of(std::string_view written) {
  const std::wstring wide = widen(path_rules::with_one_separator(written));
  return path_rules::with_one_separator(narrow(text_from(
      [&wide](wchar_t* buffer, DWORD size) { return GetFullPathNameW(wide.c_str(), size, buffer, nullptr); })));
}

/// Null stands for the executable.
inline Path file_of_module(HMODULE module) {
  const std::string name = narrow(
      text_from([module](wchar_t* buffer, DWORD size) { return GetModuleFileNameW(module, buffer, size); }));
  file_servers::allow(name);
  return Path::verbatim(name);
}

/// A file or a folder. Others may still write, rename and delete it, as they could on Linux.
inline Handle open(const Path& path, DWORD access, DWORD disposition = OPEN_EXISTING) {
  return own(CreateFileW(path.native().c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                         nullptr, disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace core::win32
