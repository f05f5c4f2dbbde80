#include "server/render/path_names.hpp"

#include "core/base/path.hpp"
#include "core/source/repository.hpp"

namespace server {

std::string PathNames::of(const core::SourceFile& file) const {
  if (const auto given = given_.find(file.path()); given != given_.end()) return given->second;
  const std::string relative = file.path().relative_to(current_);
  return relative.starts_with("../") ? file.path().text() : relative;
}

std::string PathNames::in_repository(const core::SourceFile& file) const {
  std::optional<core::Path> top = core::repository_of(current_);
  if (!top) top = core::repository_of(file.path().parent());
  if (!top) return of(file);
  // A link in the repository may lead out of it.
  const core::Path as_given = current_.joined(of(file));
  return std::string{file.path().within(*top).value_or(as_given.within(*top).value_or(file.path().text()))};
}

}  // namespace server
