#include <span>

#include "server/lsp/json_object.hpp"
#include "server/lsp/navigation.hpp"

namespace server {
namespace {

using core::Definition;
using protocol::Json;

/// LSP's SymbolKind.
int kind_of(const Definition& definition) {
  using enum core::DefinitionKind;
  switch (definition.kind) {
    case name_space: return 3;
    case alias: return 5;
    case method: return 6;
    case field: return 8;
    case enumeration: return 10;
    case interface: return 11;
    case function: return 12;
    case variable: return 13;
    case constant:
    case macro: return 14;
    case enumerator: return 22;
    case structure:
    case block: return 23;
  }
  std::unreachable();
}

/// Names that one macro makes all have its extent, so a kind that has no members holds none.
bool holds(const Definition& outer, const Definition& inner) {
  using enum core::DefinitionKind;
  const bool is_leaf =
      std::ranges::contains(std::array{field, enumerator, constant, variable, macro}, outer.kind);
  return !is_leaf && inner.extent.end <= outer.extent.end &&
         (inner.extent != outer.extent || inner.kind == field || inner.kind == enumerator);
}

/// Takes from `rest` those that `outer` holds.
Json tree_of(std::span<const Definition>& rest, const Definition* outer, RangeConverter& convert) {
  Json symbols = Json::array();
  while (!rest.empty() && (outer == nullptr || holds(*outer, rest.front()))) {
    const Definition& each = rest.front();
    rest = rest.subspan(1);
    symbols.push_back(object_of("name", each.name, "detail", each.detail, "kind", kind_of(each), "range",
                                convert(each.extent), "selectionRange", convert(each.name_range), "children",
                                tree_of(rest, &each, convert)));
  }
  return symbols;
}

Json flat_symbol(const Definition& definition, const std::string& uri, RangeConverter& convert) {
  Json symbol = object_of("name", definition.name, "kind", kind_of(definition), "location",
                          object_of("uri", uri, "range", convert(definition.name_range)));
  if (!definition.scope.empty())
    symbol["containerName"] = definition.scope.substr(0, definition.scope.size() - 2);
  return symbol;
}

}  // namespace

Json document_symbols(const Request& request) {
  const core::Unit& unit = request.document.units.front();
  const std::vector<Definition> outline = outline_of(*unit.declarations, *unit.file);
  std::span<const Definition> rest{outline};
  if (request.client.nests_symbols) return tree_of(rest, nullptr, request.convert);
  Json symbols = Json::array();
  for (const Definition& each : outline)
    symbols.push_back(flat_symbol(each, request.document.uri, request.convert));
  return symbols;
}

void workspace_symbols(const protocol::Call& call, const Client& client, const Documents& documents,
                       Searches& searches) {
  searches.in_index(
      call, nullptr,
      [&client, &documents, folders = client.folders, query = call.params.at("query").get<std::string>()](
          core::ProjectSearch& project, const std::stop_token& stop) {
        return [&client, &documents, matches = project.find_symbols(query, folders, stop)] {
          Json all = Json::array();
          RangeConverter convert{client};
          for (const core::SymbolMatch& match : matches)
            all.push_back(flat_symbol(match.definition, documents.uri_of(match.path), convert));
          return all;
        };
      });
}

}  // namespace server
