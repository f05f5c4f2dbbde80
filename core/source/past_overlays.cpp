#include "core/source/past_overlays.hpp"

namespace core {

// The mark is an entry for the empty path, which no document has.
Overlays overlays_for_past() { return {{Path{}, nullptr}}; }

void list_as_in_past(const Overlays& overlays, const Path& folder, std::vector<Path>& files) {
  if (!overlays.contains(Path{})) return;
  std::erase_if(files, [&overlays](const Path& path) { return overlays.contains(path); });
  for (const auto& [path, file] : overlays) {
    if (file && path.within(folder)) files.push_back(path);
  }
}

}  // namespace core
