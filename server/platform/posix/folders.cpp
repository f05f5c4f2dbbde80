#include "server/platform/folders.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>
#include <cstdlib>
#include <filesystem>

namespace server::platform {

core::Result<core::Path> temporary_folder() {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
  if (error) return core::fail("there is no temporary folder: {}. Set TMPDIR to one", error.message());
  return core::Path::canonical(folder.string());
}

core::Result<core::Path> make_private_folder(const core::Path& parent, std::string_view prefix) {
  std::string path = (parent / prefix).text() + "XXXXXX";
  if (mkdtemp(path.data()) != nullptr) return core::Path::verbatim(path);
  return core::fail("cannot make the folder {}: {}", path, std::generic_category().message(errno));
}

core::Result<std::shared_ptr<void>> lock_folder(const core::Path& folder) {
  const int descriptor = open(folder.text().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  std::shared_ptr<void> lock{nullptr, [descriptor](void*) { close(descriptor); }};
  if (descriptor >= 0 && flock(descriptor, LOCK_EX) == 0) return lock;
  return core::fail("cannot lock {}: {}", folder, std::generic_category().message(errno));
}

}  // namespace server::platform
