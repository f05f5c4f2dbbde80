// Windows cannot rename a folder while one below it is watched. So none is, and the editor's watcher and
// polling take over.
#include "server/platform/folder_watch.hpp"

namespace server::platform {

class FolderWatch::State {};

// NOLINTBEGIN(readability-convert-member-functions-to-static, performance-unnecessary-value-param)
FolderWatch::FolderWatch(Listener /*listener*/) {}
FolderWatch::~FolderWatch() = default;

FolderWatch::Outcome FolderWatch::add(const core::Path& /*path*/) { return Outcome::unavailable; }
void FolderWatch::remove(const core::Path& /*path*/) {}
// NOLINTEND(readability-convert-member-functions-to-static, performance-unnecessary-value-param)

}  // namespace server::platform
