#include <span>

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
Json tree_of(std::span<const Definition>& rest, const Definition* outer, const Client& client) {
  Json symbols = Json::array();
  while (!rest.empty() && (outer == nullptr || holds(*outer, rest.front()))) {
    const Definition& each = rest.front();
    rest = rest.subspan(1);
    symbols.push_back({{"name", each.name},
                       {"detail", each.detail},
                       {"kind", kind_of(each)},
                       {"range", client.range_of(each.extent)},
                       {"selectionRange", client.range_of(each.name_range)},
                       {"children", tree_of(rest, &each, client)}});
  }
  return symbols;
}

Json flat_symbol(const Definition& definition, const std::string& uri, const Client& client) {
  Json symbol{{"name", definition.name},
              {"kind", kind_of(definition)},
              {"location", {{"uri", uri}, {"range", client.range_of(definition.name_range)}}}};
  if (!definition.scope.empty())
    symbol["containerName"] = definition.scope.substr(0, definition.scope.size() - 2);
  return symbol;
}

}  // namespace

Json document_symbols(const Request& request) {
  const core::Unit& unit = request.document.units.front();
  const std::vector<Definition> outline = outline_of(*unit.declarations, *unit.file);
  std::span<const Definition> rest{outline};
  if (request.client.nests_symbols) return tree_of(rest, nullptr, request.client);
  Json symbols = Json::array();
  for (const Definition& each : outline)
    symbols.push_back(flat_symbol(each, request.document.uri, request.client));
  return symbols;
}

Json workspace_symbols(const Json& params, const Client& client, const EditorSettings& settings,
                       Documents& documents, core::ProjectSymbols& symbols) {
  const auto query = params.at("query").get<std::string>();
  if (!settings.navigation) return nullptr;
  core::Workspace workspace;
  copy_open_files(documents, workspace);
  Json all = Json::array();
  for (const auto& [path, definition] : symbols.find(query, client.folders, workspace, settings.shaders))
    all.push_back(flat_symbol(*definition, documents.uri_of(path), client));
  return all;
}

}  // namespace server
