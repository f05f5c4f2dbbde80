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

protocol::Json definition(const Document& document, const protocol::Json& params, const Client& client) {
  const auto position = params.at("position").get<protocol::Position>();
  if (document.units.empty()) return nullptr;
  const protocol::LineIndex lines{document.units.front().file->text(), client.encoding};
  const std::optional<IdOccurrence> id =
      id_at(document, static_cast<core::SourceOffset>(lines.offset_of(position)));
  if (!id) return nullptr;
  return {{"uri", document.uri}, {"range", client.range_of(id->definition)}};
}

}  // namespace server
