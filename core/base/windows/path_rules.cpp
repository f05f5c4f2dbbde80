// mingw's std::filesystem knows no UNC path, long path or link, so the system is asked.
#include "core/base/path_rules.hpp"

#include <algorithm>
#include <cctype>

#include "core/base/file_servers.hpp"
#include "core/base/text.hpp"
#include "core/base/windows/win32.hpp"

namespace core {
namespace {

bool has_drive(std::string_view text) {
  return text.size() >= 2 && text[1] == ':' && std::isalpha(static_cast<unsigned char>(text[0])) != 0;
}

/// Through links, junctions, `subst`, mapped drives and short names, in the letter case on disk. Empty if
/// there is no such entry.
std::string final_path_of(const Path& path) {
  const win32::Handle entry = win32::open(path, 0);
  if (!entry) return {};
  std::string real =
      path_rules::with_one_separator(win32::narrow(win32::text_from([&entry](wchar_t* buffer, DWORD size) {
        return GetFinalPathNameByHandleW(entry.get(), buffer, size, 0);
      })));
  // Some RAM disks and virtual drives cannot tell.
  if (path_rules::root_size(real) <= 1) return path.text();
  // A mapped drive stands for a server, which has just been reached.
  if (real.starts_with("//")) file_servers::allow(real);
  return real;
}

}  // namespace

bool path_rules::are_windows() { return true; }

std::string path_rules::with_one_separator(std::string_view written) {
  std::string text = with_forward_slashes(written);
  // The prefix that lifts the limit on length is no part of the name.
  if (text.starts_with("//?/") && has_drive(text.substr(4))) return text.substr(4);
  if (text.starts_with("//?/UNC/")) return text.erase(2, 6);
  return text;
}

std::size_t path_rules::root_size(std::string_view written) {
  const auto separates = [written](std::size_t at) { return written.find_first_of("/\\", at) == at; };
  if (has_drive(written)) return separates(2) ? 3 : 0;
  if (!separates(0)) return 0;
  if (!separates(1) || separates(2)) return 1;
  const std::size_t server_end = written.find_first_of("/\\", 2);
  if (server_end == std::string_view::npos) return written.size();
  return std::min(written.find_first_of("/\\", server_end + 1), written.size() - 1) + 1;
}

std::string path_rules::identity_of(std::string_view text) {
  std::string folded = lowercase(text);
  for (std::size_t at = 0, size = 0; at < text.size(); at += size) {
    size = character_size(text.substr(at));
    if (size == 1) continue;
    std::wstring letter = win32::widen(text.data() + at, size);
    const auto length = static_cast<int>(letter.size());
    // NTFS compares names in upper case.
    LCMapStringW(LOCALE_INVARIANT, LCMAP_UPPERCASE, letter.data(), length, letter.data(), length);
    if (const std::string upper = win32::narrow(letter); upper.size() == size) folded.replace(at, size, upper);
  }
  return folded;
}

std::string path_rules::resolved(std::string_view written) {
  std::string full = win32::full_path_of(written);
  if (has_drive(full)) full.replace(0, 1, uppercase(full.substr(0, 1)));
  const Path path = Path::verbatim(full);
  for (Path known = path;; known = known.parent()) {
    if (std::string real = final_path_of(known); !real.empty()) {
      const std::optional<std::string_view> rest = path.within(known);
      return rest ? (Path::verbatim(real) / *rest).text() : real;
    }
    if (known == known.parent()) return full;
  }
}

std::optional<Path> path_rules::entry_ignoring_case(const Path& folder, const std::string& names) {
  const Path path = folder.joined(names);
  if (GetFileAttributesW(path.native().c_str()) == INVALID_FILE_ATTRIBUTES) return std::nullopt;
  return path.without_links();
}

std::filesystem::path Path::native() const {
  // The prefix lifts the limit of 260 characters, and keeps a name such as CON from opening a device.
  std::string full = win32::full_path_of(text());
  if (full.empty() || file_servers::refusal_of(*this)) return {};
  full = full.starts_with("//") ? "//?/UNC" + full.substr(1) : "//?/" + full;
  std::ranges::replace(full, '/', '\\');
  return win32::widen(full);
}

}  // namespace core
