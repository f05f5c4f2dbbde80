#include "core/source/repository.hpp"

#include <algorithm>

#include "core/base/path_rules.hpp"
#include "core/source/disk.hpp"

namespace core {
namespace {

TrackedFileLister& tracked_file_lister() {
  static TrackedFileLister lister = nullptr;
  return lister;
}

}  // namespace

std::optional<Path> repository_of(const Path& folder) {
  if (disk::exists(folder / ".git")) return folder;
  return folder.parent() == folder ? std::nullopt : repository_of(folder.parent());
}

void set_tracked_file_lister(TrackedFileLister lister) { tracked_file_lister() = lister; }

bool TrackedFiles::contains(const Path& path) {
  const auto [known, is_new] = repositories_.try_emplace(path.parent());
  if (is_new) known->second = repository_of(known->first);
  const std::optional<Path>& repository = known->second;
  if (!repository) return false;
  const std::vector<std::string>& names = names_in(*repository);
  const std::string name = path_rules::identity_of(path.within(*repository).value_or(""));
  const auto inside = std::ranges::lower_bound(names, name + "/");
  return std::ranges::binary_search(names, name) || (inside != names.end() && inside->starts_with(name + "/"));
}

const std::vector<std::string>& TrackedFiles::names_in(const Path& repository) {
  const auto [known, is_new] = names_.try_emplace(repository);
  if (!is_new || tracked_file_lister() == nullptr) return known->second;
  Result<std::vector<std::string>> names = tracked_file_lister()(repository);
  if (!names) failures_.emplace_back(repository, names.error());
  known->second = std::move(names).value_or(std::vector<std::string>{});
  for (std::string& name : known->second) name = path_rules::identity_of(name);
  std::ranges::sort(known->second);
  return known->second;
}

}  // namespace core
