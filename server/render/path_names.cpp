#include "server/render/path_names.hpp"

#include <filesystem>

#include "core/project/repository.hpp"
#include "core/source/paths.hpp"

namespace server {

std::string PathNames::of(const core::SourceFile& file) const {
  if (const auto given = given_.find(file.path()); given != given_.end()) return given->second;
  std::error_code error;
  const std::string relative =
      std::filesystem::path{file.path()}.lexically_proximate(std::filesystem::current_path(error));
  return relative.starts_with("../") ? file.path() : relative;
}

std::string PathNames::in_repository(const core::SourceFile& file) const {
  const std::string current = core::canonical_path(".");
  std::optional<std::string> top = core::repository_of(current);
  if (!top) top = core::repository_of(core::parent_of(file.path()));
  if (!top) return of(file);
  // A link in the repository may lead out of it.
  const std::string as_given = (std::filesystem::path{current} / of(file)).lexically_normal();
  return std::string{
      core::path_within(*top, file.path()).value_or(core::path_within(*top, as_given).value_or(file.path()))};
}

}  // namespace server
