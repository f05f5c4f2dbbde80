#include "core/source/file_store.hpp"

#include "core/base/limits.hpp"
#include "core/source/encoding.hpp"

namespace core {

namespace {

Result<std::string> read_text(const Path& path) {
  Result<std::string> text = read_bytes(path).transform(text_of_bytes);
  if (text && text->contains('\0'))
    return fail(
        "{} has NUL bytes, so it is binary, or UTF-16 with no byte order mark: save it as UTF-8, or add it to "
        "\"exclude\"",
        path);
  return text;
}

}  // namespace

FileRef FileStore::load_if_present(const Path& path) {
  return exists(path) ? load(path).value_or(nullptr) : nullptr;
}

Result<FileRef> FileStore::load(const Path& path) {
  if (const auto overlay = overlays_.find(path); overlay != overlays_.end()) {
    if (!overlay->second) return fail("there was no {} at that revision", path);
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
  if (const auto overlay = overlays_.find(path); overlay != overlays_.end()) return overlay->second != nullptr;
  return disk::exists(path) && !disk::is_folder(path);
}

void FileStore::set_overlay(const Path& path, std::string text) {
  FileRef& overlay = overlays_[path];
  if (!overlay || overlay->text() != text) overlay = std::make_shared<SourceFile>(path, std::move(text));
}

}  // namespace core
