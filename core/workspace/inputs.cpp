#include "core/workspace/inputs.hpp"

#include <ranges>

#include "core/base/text.hpp"
#include "core/project/configuration.hpp"

namespace core {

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
        if (edge.path.empty()) inputs.insert(place.parent());
      }
    }
  }
  return inputs;
}

}  // namespace core
