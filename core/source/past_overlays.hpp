// Overlays can show a project as it was at another revision, at the paths that it has now. A null one then
// stands for a file that did not exist.
#pragma once

#include <vector>

#include "core/source/file_store.hpp"

namespace core {

/// Overlays with no file yet, which are marked as such a view.
Overlays overlays_for_past();

/// Makes the files that are listed under `folder` those of the past. An editor's overlays leave them alone.
void list_as_in_past(const Overlays& overlays, const Path& folder, std::vector<Path>& files);

}  // namespace core
