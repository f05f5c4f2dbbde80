#include "core/source/file_store.hpp"

#include <cerrno>
#include <filesystem>
#include <fstream>

#include "core/base/limits.hpp"

namespace core {
namespace fs = std::filesystem;

namespace {

std::unexpected<Error> too_large(const std::string& path) {
  return fail("{} is larger than the limit of {} MiB", path, limits::file_bytes >> 20U);
}

Result<std::string> read_text(const std::string& path) {
  Result<std::string> bytes = read_bytes(path);
  if (!bytes) return bytes;
  std::string text = std::move(*bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return fail("{} is UTF-16: save it as UTF-8", path);
  }
  if (text.contains('\0')) return fail("{} has NUL bytes, so it is binary or UTF-16 and not UTF-8 text", path);
  // Editors hide the mark, so their positions do not count it.
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

}  // namespace

Result<std::string> read_bytes(const std::string& path) {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  if (error) return fail("cannot read {}: {}", path, error.message());
  // Reading a pipe or a device could block for ever.
  if (!fs::is_regular_file(status)) return fail("cannot read {}: it is not a regular file", path);
  const std::uintmax_t size = fs::file_size(path, error);
  if (size > limits::file_bytes) return too_large(path);
  std::ifstream stream{path, std::ios::binary};
  if (!stream) return fail("cannot read {}: {}", path, std::generic_category().message(errno));
  std::string bytes(size, '\0');
  stream.read(bytes.data(), static_cast<std::streamsize>(size));
  bytes.resize(static_cast<std::size_t>(stream.gcount()));
  return bytes;
}

FileRef FileStore::load_if_present(const std::string& path) {
  return exists(path) ? load(path).value_or(nullptr) : nullptr;
}

Result<FileRef> FileStore::load(const std::string& path) {
  if (const auto overlay = overlays_.find(path); overlay != overlays_.end()) {
    if (overlay->second->text().size() > limits::file_bytes) return too_large(path);
    return overlay->second;
  }

  std::error_code error;

  const std::uintmax_t size = fs::file_size(path, error);
  const std::int64_t modified = fs::last_write_time(path, error).time_since_epoch().count();

  Saved& saved = saved_[path];
  if (!saved.file || saved.modified != modified || saved.size != size) {
    Result<std::string> text = read_text(path);
    if (!text) return std::unexpected(text.error());
    saved = {.file = std::make_shared<SourceFile>(path, std::move(*text)), .modified = modified, .size = size};
  }
  return saved.file;
}

bool FileStore::exists(const std::string& path) const {
  std::error_code error;
  const fs::file_status status = fs::status(path, error);
  return overlays_.contains(path) || (fs::exists(status) && !fs::is_directory(status));
}

void FileStore::set_overlay(const std::string& path, std::string text) {
  FileRef& overlay = overlays_[path];
  if (!overlay || overlay->text() != text) overlay = std::make_shared<SourceFile>(path, std::move(text));
}

}  // namespace core
