#include "core/source/file_store.hpp"

#include "core/base/limits.hpp"

namespace core {

namespace {

Result<std::string> read_text(const Path& path) {
  Result<std::string> bytes = read_bytes(path);
  if (!bytes) return bytes;
  std::string text = std::move(*bytes);
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    return fail("{} is UTF-16: save it as UTF-8", path);
  }
  if (text.contains('\0'))
    return fail(
        "{} has NUL bytes, so it is binary or UTF-16 and not UTF-8 text: save it as UTF-8, or add it to "
        "\"exclude\"",
        path);
  // Editors hide the mark, so their positions do not count it.
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  return text;
}

}  // namespace

FileRef FileStore::load_if_present(const Path& path) {
  return exists(path) ? load(path).value_or(nullptr) : nullptr;
}

Result<FileRef> FileStore::load(const Path& path) {
  if (const auto overlay = overlays_.find(path); overlay != overlays_.end()) {
    if (overlay->second->text().size() > limits::file_bytes) return too_large(path.text());
    return overlay->second;
  }

  const disk::Version version = disk::version_of(path);

  Saved& saved = saved_[path];
  if (!saved.file || saved.version != version) {
    Result<std::string> text = read_text(path);
    if (!text) return std::unexpected(text.error());
    saved = {.file = std::make_shared<SourceFile>(path, std::move(*text)), .version = version};
  }
  return saved.file;
}

bool FileStore::exists(const Path& path) const {
  return overlays_.contains(path) || (disk::exists(path) && !disk::is_folder(path));
}

void FileStore::set_overlay(const Path& path, std::string text) {
  FileRef& overlay = overlays_[path];
  if (!overlay || overlay->text() != text) overlay = std::make_shared<SourceFile>(path, std::move(text));
}

}  // namespace core
