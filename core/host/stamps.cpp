#include "core/host/stamps.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <filesystem>

namespace core {

FileStamp stamp_of(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = std::filesystem::file_size(path, error);
  if (error) return {path, "absent"};
  return {path,
          fmt::format("{} {}", size, std::filesystem::last_write_time(path, error).time_since_epoch().count())};
}

bool is_current(const HostResult& result) {
  return std::ranges::all_of(result.stamps,
                             [](const FileStamp& stamp) { return stamp == stamp_of(stamp.path); });
}

}  // namespace core
