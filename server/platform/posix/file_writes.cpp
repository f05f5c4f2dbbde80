#include "server/platform/file_writes.hpp"

#include <filesystem>
#include <fstream>

namespace server::platform {

namespace fs = std::filesystem;

static std::error_code write_bytes(const core::Path& file, std::string_view bytes, std::ios::openmode mode) {
  std::ofstream stream{file.native(), mode | std::ios::binary};
  stream << bytes;
  stream.close();
  return {stream ? 0 : errno, std::generic_category()};
}

bool is_read_only(const core::Path& file) {
  std::error_code ignored;
  return (fs::status(file.native(), ignored).permissions() & fs::perms::owner_write) == fs::perms::none;
}

std::error_code copy_permissions(const core::Path& from, const core::Path& to) {
  std::error_code error;
  const fs::perms permissions = fs::status(from.native(), error).permissions();
  if (!error) fs::permissions(to.native(), permissions, error);
  return error;
}

std::error_code create_file(const core::Path& file, std::string_view bytes) {
  return write_bytes(file, bytes, std::ios::out);
}

std::error_code overwrite(const core::Path& file, std::string_view bytes) {
  std::error_code error = write_bytes(file, bytes, std::ios::in);
  if (!error) fs::resize_file(file.native(), bytes.size(), error);
  return error;
}

std::error_code rename_over(const core::Path& draft, const core::Path& file) {
  std::error_code error;
  fs::rename(draft.native(), file.native(), error);
  return error;
}

}  // namespace server::platform
