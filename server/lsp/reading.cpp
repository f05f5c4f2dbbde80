#include "server/lsp/reading.hpp"

#include "core/ide/selection_ranges.hpp"
#include "core/ide/type_definition.hpp"

namespace server {

using protocol::Json;

Json reading_capabilities(const Client& client) {
  Json all{{"signatureHelpProvider", {{"triggerCharacters", {"(", ","}}, {"retriggerCharacters", {")"}}}},
           {"typeDefinitionProvider", true},
           {"selectionRangeProvider", true}};
  if (Json tokens = semantic_tokens_capability(client); !tokens.is_null())
    all["semanticTokensProvider"] = std::move(tokens);
  return all;
}

core::TextSpan span_asked_for(const Request& request) {
  const std::string& text = request.document.units.front().file->text();
  if (!request.params.contains("range")) return {0, static_cast<core::SourceOffset>(text.size())};
  const auto range = request.params.at("range").get<protocol::Range>();
  const protocol::LineIndex lines{text, request.client.encoding};
  return {static_cast<core::SourceOffset>(lines.offset_of(range.start)),
          static_cast<core::SourceOffset>(lines.offset_of(range.end))};
}

Json type_definition(const Request& request) {
  const core::SourceOffset cursor = request.cursor();
  for (const core::Unit& unit : request.document.units) {
    if (const core::SourceRange range = type_definition_at(*unit.declarations, *unit.file, cursor))
      return Json::array({request.location_of(range)});
  }
  return nullptr;
}

Json selection_ranges(const Request& request) {
  const protocol::LineIndex lines{request.document.units.front().file->text(), request.client.encoding};
  Json all = Json::array();
  for (const auto position : request.params.at("positions").get<std::vector<protocol::Position>>()) {
    const auto offset = static_cast<core::SourceOffset>(lines.offset_of(position));
    const core::Unit& unit = unit_at(request.document.units, offset);
    // Each position must have an answer, even in an empty file.
    Json inner{{"range", protocol::Range{position, position}}};
    const std::vector<core::TextSpan> spans = selection_ranges_at(*unit.declarations, *unit.file, offset);
    Json* link = &inner;
    for (const core::TextSpan& span : spans) {
      if (&span != spans.data()) link = &(*link)["parent"];
      (*link)["range"] = request.convert({unit.file.get(), span.begin, span.end});
    }
    all.push_back(std::move(inner));
  }
  return all;
}

}  // namespace server
