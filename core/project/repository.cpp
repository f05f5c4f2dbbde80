#include "core/project/repository.hpp"

#include <algorithm>
#include <filesystem>

#include "core/source/paths.hpp"

namespace core {
namespace {

TrackedFileLister& tracked_file_lister() {
  static TrackedFileLister lister = nullptr;
  return lister;
}

}  // namespace

std::optional<std::string> repository_of(const std::string& folder) {
  if (std::error_code error; std::filesystem::exists(child_of(folder, ".git"), error)) return folder;
  return parent_of(folder) == folder ? std::nullopt : repository_of(parent_of(folder));
}

void set_tracked_file_lister(TrackedFileLister lister) { tracked_file_lister() = lister; }

Result<std::vector<std::string>> tracked_files(const std::string& repository) {
  if (tracked_file_lister() == nullptr) return {};
  Result<std::vector<std::string>> names = tracked_file_lister()(repository);
  if (names) std::ranges::sort(*names);
  return names;
}

}  // namespace core
