#include "core/workspace/inputs.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/project/configuration.hpp"
#include "core/source/disk.hpp"

namespace core {
namespace {

/// Adds the folders in which a new entry could supply `place`, whose last `depth` names may be in any case.
void add_folders_towards(const Path& place, std::ptrdiff_t depth, PathSet& inputs) {
  Path folder = place.parent();
  inputs.insert(folder);
  while (--depth > 0 && !disk::is_folder(folder)) folder = folder.parent();
  for (const std::string_view name : split(place.within(folder).value_or(""), '/')) {
    inputs.insert(folder);
    std::optional<Path> entry = folder.find_entry(name);
    if (!entry) return;
    folder = std::move(*entry);
  }
}

}  // namespace

PathSet inputs_of(std::span<const Unit> units) {
  PathSet inputs;
  FileStore unused;
  for (const Unit& unit : units) {
    const Sources& sources = unit.declarations->sources;
    for (const LexedRef& lexed : sources.files) inputs.insert(lexed->file->path());
    inputs.insert_range(unit.configuration->sources | std::views::keys);
    const IncludeLookup lookup{unused, unit.search};
    for (const IncludeEdge& edge : sources.includes) {
      for (const Path& place : lookup.places_for(edge.name, edge.includer, edge.context)) {
        if (place == edge.path) break;
        inputs.insert(place);
        if (edge.path.empty())
          add_folders_towards(place, std::ranges::count(with_forward_slashes(edge.name), '/') + 1, inputs);
      }
    }
  }
  return inputs;
}

}  // namespace core
