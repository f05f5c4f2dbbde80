#include "core/source/disk.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace core::disk {

namespace fs = std::filesystem;

static fs::file_status status_of(const Path& path) {
  std::error_code ignored;
  return fs::status(path.native(), ignored);
}

bool exists(const Path& path) { return fs::exists(status_of(path)); }

bool is_file(const Path& path) { return fs::is_regular_file(status_of(path)); }

bool is_folder(const Path& path) { return fs::is_directory(status_of(path)); }

bool is_link(const Path& path) {
  std::error_code ignored;
  return fs::is_symlink(path.native(), ignored);
}

bool has_hard_links(const Path& path) {
  std::error_code error;
  return fs::hard_link_count(path.native(), error) != 1 && !error;
}

bool are_same_file(const Path& path, const Path& other) {
  std::error_code ignored;
  return fs::equivalent(path.native(), other.native(), ignored);
}

Version version_of(const Path& path) {
  const fs::path native = path.native();
  std::error_code error;
  Version version{.modified = fs::last_write_time(native, error).time_since_epoch().count()};
  if (error) return {};
  if (const std::uintmax_t size = fs::file_size(native, error); !error) version.size = size;
  return version;
}

std::optional<std::chrono::seconds> age_of(const Path& path) {
  std::error_code error;
  const fs::file_time_type modified = fs::last_write_time(path.native(), error);
  if (error) return std::nullopt;
  return std::chrono::floor<std::chrono::seconds>(fs::file_time_type::clock::now() - modified);
}

Listing list(const Path& folder) {
  Listing listing;
  std::error_code error;
  for (fs::directory_iterator entry{folder.native(), error}; !error && entry != fs::directory_iterator{};
       entry.increment(error)) {
    std::error_code ignored;
    listing.entries.push_back({.path = Path::verbatim(entry->path().generic_string()),
                               .is_folder = !entry->is_symlink(ignored) && entry->is_directory(ignored),
                               .is_file = entry->is_regular_file(ignored)});
  }
  if (error) listing.error = error.message();
  return listing;
}

Result<std::string> contents_of(const Path& path) {
  const std::ifstream stream{path.native(), std::ios::binary};
  if (!stream) return fail("{}", std::generic_category().message(errno));
  std::ostringstream bytes;
  bytes << stream.rdbuf();
  return std::move(bytes).str();
}

void touch(const Path& path) {
  std::error_code ignored;
  fs::last_write_time(path.native(), fs::file_time_type::clock::now(), ignored);
}

bool make_folder(const Path& path) {
  std::error_code error;
  fs::create_directories(path.native(), error);
  return !error;
}

void remove(const Path& path) {
  std::error_code ignored;
  fs::remove_all(path.native(), ignored);
}

}  // namespace core::disk
