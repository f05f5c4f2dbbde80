#include "server/platform/atomic_write.hpp"

#include <filesystem>
#include <fstream>
#include <random>

#include "core/source/disk.hpp"

namespace server::platform {
namespace {

namespace fs = std::filesystem;

std::error_code write_bytes(const std::string& path, std::string_view bytes,
                            std::ios::openmode mode = std::ios::out) {
  std::ofstream stream{path, mode | std::ios::binary};
  stream << bytes;
  stream.close();
  return {stream ? 0 : errno, std::generic_category()};
}

/// A new file beside `path`, with its permissions.
core::Result<std::string> write_draft(const std::string& path, std::string_view bytes) {
  const core::Path target = core::Path::canonical(path);
  std::error_code ignored;
  const fs::file_status old = fs::status(target.native(), ignored);
  if (fs::exists(old) && !fs::is_regular_file(old))
    return core::fail("cannot write {}: it is not a regular file. Name another", path);
  // A rename would succeed, but the mark often means that the file is not checked out.
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
    return core::fail("cannot write {}: it is read-only. Check it out, or make it writable", path);

  std::string draft = (target.parent() / fmt::format(".shadelens-{:08x}", std::random_device{}())).text();
  std::error_code error = write_bytes(draft, bytes);
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), error);
  if (!error) return draft;
  fs::remove(draft, ignored);
  return core::fail("cannot write {}: {}", path, error.message());
}

/// It does not truncate first, so the old bytes keep their room on a full disk.
std::error_code overwrite(const std::string& path, std::string_view bytes) {
  std::error_code error = write_bytes(path, bytes, std::ios::in);
  if (!error) fs::resize_file(path, bytes.size(), error);
  return error;
}

}  // namespace

core::Result<void> write_atomically(const std::string& path, std::string_view bytes) {
  const core::Result<std::string> draft = write_draft(path, bytes);
  if (!draft) return std::unexpected(draft.error());
  std::error_code error;
  fs::rename(*draft, core::Path::canonical(path).native(), error);
  if (!error) return {};
  std::error_code ignored;
  fs::remove(*draft, ignored);
  return core::fail("cannot write {}: {}", path, error.message());
}

core::Result<void> rewrite_in_place(const std::string& path, std::string_view old_bytes,
                                    std::string_view bytes) {
  const core::Result<std::string> draft = write_draft(path, bytes);
  if (!draft) return std::unexpected(draft.error());
  const std::error_code error = overwrite(path, bytes);
  if (error && core::read_named_file(path) != old_bytes && overwrite(path, old_bytes))
    return core::fail("cannot write {}: {}. It may be damaged; its new text is in {}", path, error.message(),
                      *draft);
  std::error_code ignored;
  fs::remove(*draft, ignored);
  if (error) return core::fail("cannot write {}: {}", path, error.message());
  return {};
}

}  // namespace server::platform
