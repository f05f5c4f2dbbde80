#include "server/lsp/assembly_ids.hpp"

namespace server {

std::optional<IdOccurrence> id_at(const Document& document, core::SourceOffset cursor) {
  if (document.compiled.empty() || !document.compiled.front()) return std::nullopt;
  const core::SourceFile& file = *document.units.front().file;
  for (const core::AssemblyId& id : document.compiled.front()->ids) {
    const auto range_at = [&](core::AssemblyPlace place) {
      const core::SourceOffset begin = file.line_start(place.line) + place.column - 1;
      return core::SourceRange{&file, begin, static_cast<core::SourceOffset>(begin + id.name.size())};
    };
    if (id.definition.line == 0) continue;
    IdOccurrence found{.definition = range_at(id.definition)};
    if (found.definition.contains(file, cursor)) found.range = found.definition;
    for (const core::AssemblyPlace use : id.uses) {
      if (found.uses.emplace_back(range_at(use)).contains(file, cursor)) found.range = found.uses.back();
    }
    if (found.range) return found;
  }
  return std::nullopt;
}

}  // namespace server
