// The list is kept in the user's own variable, which workers inherit.
#include "core/base/file_servers.hpp"

#include <algorithm>
#include <mutex>

#include "core/base/path_rules.hpp"
#include "core/base/text.hpp"
#include "core/base/windows/win32.hpp"

namespace core {
namespace {

constexpr const char* servers_variable = "SHADELENS_FILE_SERVERS";

/// The server of a full path, unless it is allowed.
std::optional<std::string> unknown_server_in(std::string_view full) {
  if (!full.starts_with("//")) return std::nullopt;
  // Slashes too many stay in the name, which then is in no list.
  std::string server{full.substr(2, full.find('/', full.find_first_not_of('/')) - 2)};
  const std::string known = path_rules::identity_of(file_servers::allowed());
  if (std::ranges::contains(split(known, ';'), path_rules::identity_of(server), trim)) return std::nullopt;
  return server;
}

}  // namespace

void file_servers::allow(std::string_view written) {
  static std::mutex mutex;
  const std::scoped_lock lock{mutex};
  if (const std::optional<std::string> server = unknown_server_in(win32::full_path_of(written)))
    SetEnvironmentVariableW(win32::widen(servers_variable).c_str(),
                            win32::widen(allowed() + ';' + *server).c_str());
}

std::string file_servers::allowed() {
  return win32::narrow(win32::text_from([](wchar_t* buffer, DWORD size) {
    return GetEnvironmentVariableW(win32::widen(servers_variable).c_str(), buffer, size);
  }));
}

std::optional<std::string> file_servers::refusal_of(const Path& path) {
  // The current folder is the user's choice.
  if (!path.text().starts_with("//")) return std::nullopt;
  return unknown_server_in(win32::full_path_of(path.text())).transform([](const std::string& server) {
    return fmt::format(
        "Windows would sign in to the server '{}'. If you trust it, add it to the environment variable {}",
        server, servers_variable);
  });
}

}  // namespace core
