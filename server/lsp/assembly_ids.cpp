#include "server/lsp/assembly_ids.hpp"

#include "server/lsp/features.hpp"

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
    if (range_at(id.definition).contains(file, cursor))
      return IdOccurrence{range_at(id.definition), range_at(id.definition)};
    for (const core::AssemblyPlace use : id.uses) {
      if (range_at(use).contains(file, cursor)) return IdOccurrence{range_at(use), range_at(id.definition)};
    }
  }
  return std::nullopt;
}

protocol::Json definition(const Request& request) {
  if (request.document.units.empty()) return nullptr;
  const std::optional<IdOccurrence> id = id_at(request.document, request.cursor());
  if (!id) return nullptr;
  return {{"uri", request.document.uri}, {"range", request.client.range_of(id->definition)}};
}

}  // namespace server
