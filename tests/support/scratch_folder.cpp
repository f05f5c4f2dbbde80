#include "tests/support/scratch_folder.hpp"

#include <fstream>
#include <stdexcept>

#include "core/source/disk.hpp"
#include "server/platform/file_writes.hpp"
#include "server/platform/folders.hpp"

namespace tests {

using core::Path;

ScratchFolder::ScratchFolder()
    : root_(server::platform::make_private_folder(server::platform::temporary_folder().value(), "shadelens é ")
                .value()
                .text()) {}

ScratchFolder::~ScratchFolder() { core::disk::remove(Path::verbatim(root_)); }

std::string ScratchFolder::path(std::string_view name) const {
  if (core::is_absolute(name)) return std::string{name};
  return name.empty() ? root_ : fmt::format("{}/{}", root_, name);
}

void ScratchFolder::write(std::string_view name, std::string_view text) const { write_file(path(name), text); }

void ScratchFolder::replace(std::string_view name, std::string_view text) const {
  const ScratchFolder elsewhere;
  elsewhere.write("draft", text);
  if (server::platform::rename_over(Path::verbatim(elsewhere.path("draft")), Path::verbatim(path(name))))
    throw std::runtime_error{"cannot replace " + path(name)};
}

void write_file(const std::string& path, std::string_view text) {
  const Path file = Path::verbatim(path);
  core::disk::make_folder(file.parent());
  if (!(std::ofstream{file.native(), std::ios::binary} << text << std::flush))
    throw std::runtime_error{"cannot write " + path};
}

std::string read_file(const std::string& path) {
  return core::disk::contents_of(Path::verbatim(path)).value_or("");
}

}  // namespace tests
