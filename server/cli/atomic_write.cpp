#include "server/cli/atomic_write.hpp"

#include <filesystem>
#include <fstream>
#include <random>

#include "core/source/paths.hpp"

namespace server {

core::Result<void> write_atomically(const std::string& path, std::string_view bytes) {
  namespace fs = std::filesystem;
  const std::string target = core::canonical_path(path);
  std::error_code ignored;
  const fs::file_status old = fs::status(target, ignored);
  if (fs::exists(old) && !fs::is_regular_file(old))
    return core::fail("cannot write {}: it is not a regular file", path);
  // A rename would succeed, but the mark often means that the file is not checked out.
  if (fs::exists(old) && (old.permissions() & fs::perms::owner_write) == fs::perms::none)
    return core::fail("cannot write {}: it is read-only", path);

  const std::string draft =
      core::child_of(core::parent_of(target), fmt::format(".shadelens-{:08x}", std::random_device{}()));
  std::ofstream stream{draft, std::ios::binary};
  stream << bytes;
  stream.close();
  std::error_code error{stream ? 0 : errno, std::generic_category()};
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), error);
  if (!error) fs::rename(draft, target, error);
  if (!error) return {};
  fs::remove(draft, ignored);
  return core::fail("cannot write {}: {}", path, error.message());
}

}  // namespace server
