#include "server/platform/atomic_write.hpp"

#include <random>

#include "core/source/disk.hpp"
#include "server/platform/file_writes.hpp"

namespace server::platform {
namespace {

/// A new file beside `path`, with its permissions.
core::Result<core::Path> write_draft(const std::string& path, std::string_view bytes) {
  const core::Path target = core::Path::canonical(path);
  const bool replaces = core::disk::exists(target);
  if (replaces && !core::disk::is_file(target))
    return core::fail("cannot write {}: it is not a regular file. Name another", path);
  // A rename would succeed, but the mark often means that the file is not checked out.
  if (replaces && is_read_only(target))
    return core::fail("cannot write {}: it is read-only. Check it out, or make it writable", path);

  core::Path draft = target.parent() / fmt::format(".shadelens-{:08x}", std::random_device{}());
  std::error_code error = create_file(draft, bytes);
  if (!error && replaces) error = copy_permissions(target, draft);
  if (!error) return draft;
  core::disk::remove(draft);
  return core::fail("cannot write {}: {}", path, error.message());
}

}  // namespace

core::Result<void> write_atomically(const std::string& path, std::string_view bytes) {
  const core::Result<core::Path> draft = write_draft(path, bytes);
  if (!draft) return std::unexpected(draft.error());
  const std::error_code error = rename_over(*draft, core::Path::canonical(path));
  if (!error) return {};
  core::disk::remove(*draft);
  // A program that holds it open may still let others write.
  if (const core::Result<std::string> old = core::read_named_file(path))
    return rewrite_in_place(path, *old, bytes);
  return core::fail("cannot write {}: {}", path, error.message());
}

core::Result<void> rewrite_in_place(const std::string& path, std::string_view old_bytes,
                                    std::string_view bytes) {
  const core::Result<core::Path> draft = write_draft(path, bytes);
  if (!draft) return std::unexpected(draft.error());
  const core::Path target = core::Path::canonical(path);
  const std::error_code error = overwrite(target, bytes);
  if (error && core::read_bytes(target) != old_bytes && overwrite(target, old_bytes))
    return core::fail("cannot write {}: {}. It may be damaged; its new text is in {}", path, error.message(),
                      *draft);
  core::disk::remove(*draft);
  if (error) return core::fail("cannot write {}: {}", path, error.message());
  return {};
}

}  // namespace server::platform
