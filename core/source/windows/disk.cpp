// mingw's std::filesystem gives times in whole seconds, and knows no link or long path.
#include "core/source/disk.hpp"

#include <array>

#include "core/base/windows/win32.hpp"

namespace core::disk {
namespace {

using Ticks = std::chrono::duration<std::int64_t, std::ratio<1, 10'000'000>>;

std::uint64_t of_halves(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

Ticks ticks_in(FILETIME time) { return Ticks{of_halves(time.dwHighDateTime, time.dwLowDateTime)}; }

FILETIME now() {
  FILETIME time{};
  GetSystemTimeAsFileTime(&time);
  return time;
}

std::optional<BY_HANDLE_FILE_INFORMATION> information_on(const Path& path) {
  BY_HANDLE_FILE_INFORMATION information{};
  const win32::Handle entry = win32::open(path, 0);
  if (!entry || GetFileInformationByHandle(entry.get(), &information) == 0) return std::nullopt;
  return information;
}

Version version_in(const auto& data) {
  Version version{.modified = ticks_in(data.ftLastWriteTime).count()};
  if ((data.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
    version.size = of_halves(data.nFileSizeHigh, data.nFileSizeLow);
  return version;
}

/// Only a link is opened, since a virus scanner makes that slow.
std::optional<Version> version_if_present(const Path& path) {
  WIN32_FILE_ATTRIBUTE_DATA data{};
  if (GetFileAttributesExW(path.native().c_str(), GetFileExInfoStandard, &data) == 0) return std::nullopt;
  if ((data.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return version_in(data);
  return information_on(path).transform(version_in<BY_HANDLE_FILE_INFORMATION>);
}

/// A symbolic link or a junction, and not a cloud drive's placeholder.
bool stands_for_another(const WIN32_FIND_DATAW& entry) {
  return (entry.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
         IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

}  // namespace

bool exists(const Path& path) { return version_if_present(path).has_value(); }

bool is_file(const Path& path) { return version_of(path).size.has_value(); }

bool is_folder(const Path& path) {
  const std::optional<Version> version = version_if_present(path);
  return version && !version->size;
}

bool is_link(const Path& path) {
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileW(path.native().c_str(), &entry);
  return search != INVALID_HANDLE_VALUE && FindClose(search) != 0 && stands_for_another(entry);
}

bool has_hard_links(const Path& path) {
  const auto information = information_on(path);
  return information && information->nNumberOfLinks > 1;
}

bool are_same_file(const Path& path, const Path& other) {
  const auto identity = [](const BY_HANDLE_FILE_INFORMATION& file) {
    return std::array{file.dwVolumeSerialNumber, file.nFileIndexHigh, file.nFileIndexLow};
  };
  const auto own = information_on(path).transform(identity);
  return own && own == information_on(other).transform(identity);
}

Version version_of(const Path& path) { return version_if_present(path).value_or(Version{}); }

std::optional<std::chrono::seconds> age_of(const Path& path) {
  return version_if_present(path).transform([](const Version& version) {
    return std::chrono::floor<std::chrono::seconds>(ticks_in(now()) - Ticks{version.modified});
  });
}

Listing list(const Path& folder) {
  Listing listing;
  WIN32_FIND_DATAW entry{};
  HANDLE search = FindFirstFileExW((folder / "*").native().c_str(), FindExInfoBasic, &entry,
                                   FindExSearchNameMatch, nullptr, FIND_FIRST_EX_LARGE_FETCH);
  for (bool has_entry = search != INVALID_HANDLE_VALUE; has_entry;
       has_entry = FindNextFileW(search, &entry) != 0) {
    const std::string name = win32::narrow(entry.cFileName);
    if (name == "." || name == "..") continue;
    const Path path = folder / name;
    const bool is_directory = (entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
    listing.entries.push_back(stands_for_another(entry)
                                  ? Entry{.path = path, .is_file = is_file(path)}
                                  : Entry{.path = path, .is_folder = is_directory, .is_file = !is_directory});
  }
  // An empty drive has not even a `.`.
  const std::error_code error = win32::last_error();
  if (error.value() != ERROR_NO_MORE_FILES && error.value() != ERROR_FILE_NOT_FOUND)
    listing.error = error.message();
  if (search != INVALID_HANDLE_VALUE) FindClose(search);
  return listing;
}

Result<std::string> contents_of(const Path& path) {
  const win32::Handle file = win32::open(path, GENERIC_READ);
  LARGE_INTEGER size{};
  if (!file || GetFileSizeEx(file.get(), &size) == 0) return fail("{}", win32::last_error().message());
  std::string bytes(static_cast<std::size_t>(size.QuadPart), '\0');
  std::size_t filled = 0;
  for (DWORD count = 1; count > 0 && filled < bytes.size(); filled += count) {
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(bytes.size() - filled, MAXDWORD));
    if (ReadFile(file.get(), &bytes[filled], wanted, &count, nullptr) == 0)
      return fail("{}", win32::last_error().message());
  }
  bytes.resize(filled);
  return bytes;
}

void touch(const Path& path) {
  const FILETIME time = now();
  if (const win32::Handle entry = win32::open(path, FILE_WRITE_ATTRIBUTES))
    SetFileTime(entry.get(), nullptr, nullptr, &time);
}

bool make_folder(const Path& path) {
  if (!exists(path) && path.parent() != path && make_folder(path.parent()))
    CreateDirectoryW(path.native().c_str(), nullptr);
  return is_folder(path);
}

void remove(const Path& path) {
  if (DeleteFileW(path.native().c_str()) != 0) return;
  if (is_folder(path) && !is_link(path)) {
    for (const Entry& entry : list(path).entries) remove(entry.path);
  }
  RemoveDirectoryW(path.native().c_str());
}

}  // namespace core::disk
