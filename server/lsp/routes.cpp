#include "server/lsp/routes.hpp"

#include <map>

#include "server/lsp/completion.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/reading.hpp"
#include "server/lsp/refactoring.hpp"

namespace server {
namespace {

using protocol::Json;

Route at_once(Needs needs, Json (*feature)(const Request&)) {
  return {needs, [feature](const Request& request, const Reply& reply) { reply(feature(request)); }};
}

Route navigating(Needs needs, Json (*feature)(const Request&)) {
  return {needs, [feature](const Request& request, const Reply& reply) {
            reply(can_navigate(request) ? feature(request) : Json());
          }};
}

/// For a feature that gives locations to go to.
Route jumping(Needs needs, Json (*feature)(const Request&)) {
  return {needs, [feature](const Request& request, const Reply& reply) {
            Json places = can_navigate(request) ? feature(request) : Json();
            core::PathSet targets;
            for (const Json& place : places.is_array() ? places : Json::array())
              targets.insert(request.documents.path_of(place.at(place.contains("uri") ? "uri" : "targetUri")));
            request.documents.note_jump(request.document, targets);
            reply(std::move(places));
          }};
}

}  // namespace

bool Route::must_wait_for(const Document& document) const {
  switch (needs) {
    case Needs::text: return false;
    case Needs::names:
      return document.awaits_compiler() && !info_of(document.facts.front().language).toolchain.has_reader;
    case Needs::declarations: return document.awaits_compiler();
    case Needs::checks: return !document.is_checked;
  }
  std::unreachable();
}

const Route* route_of(std::string_view method) {
  static const std::map<std::string_view, Route> routes{
      {hints_method, {.needs = Needs::declarations}},
      {lenses_method, {.needs = Needs::checks}},
      {hover_method, at_once(Needs::declarations, hover)},
      {"textDocument/codeAction", {Needs::checks, code_actions}},
      {resolve_method, {Needs::checks, resolve_code_action}},
      {"textDocument/definition", jumping(Needs::names, definition)},
      {references_method, {Needs::names, references}},
      {"textDocument/documentHighlight", navigating(Needs::names, highlights)},
      {"textDocument/documentSymbol", navigating(Needs::text, document_symbols)},
      {"textDocument/documentLink", navigating(Needs::text, document_links)},
      {"textDocument/foldingRange", navigating(Needs::text, folding_ranges)},
      {"textDocument/completion", navigating(Needs::text, completion)},
      {"textDocument/signatureHelp", navigating(Needs::text, signature_help)},
      {"textDocument/semanticTokens/full", navigating(Needs::text, semantic_tokens)},
      {"textDocument/semanticTokens/range", navigating(Needs::text, semantic_tokens)},
      {"textDocument/typeDefinition", jumping(Needs::text, type_definition)},
      {"textDocument/selectionRange", navigating(Needs::text, selection_ranges)},
      {"textDocument/prepareRename", {Needs::text, prepare_rename}},
      {"textDocument/rename", {Needs::text, rename_symbol}},
      {"textDocument/formatting", {Needs::text, format_document}},
      {"textDocument/rangeFormatting", {Needs::text, format_document}},
      {"textDocument/prepareCallHierarchy", {Needs::text, prepare_call_hierarchy}},
      {"shadelens/layout", at_once(Needs::declarations, layout_view)},
      {"shadelens/bindings", at_once(Needs::checks, bindings_view)},
      {"shadelens/variants", at_once(Needs::text, variant_names)},
      {"shadelens/ir", {Needs::text, show_ir}},
      {"shadelens/export", {Needs::checks, export_structs}},
  };
  const auto found = routes.find(method);
  return found == routes.end() ? nullptr : &found->second;
}

Json capabilities(const Client& client, const EditorSettings& settings) {
  Json all{
      {"positionEncoding", client.encoding == protocol::PositionEncoding::utf8 ? "utf-8" : "utf-16"},
      {"textDocumentSync", {{"openClose", true}, {"change", 2}}},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"codeLensProvider", Json::object()},
      {"codeActionProvider", true},
      {"executeCommandProvider",
       {{"commands", Json::array({select_target_command, select_variant_command, select_context_command})}}},
      {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}}};
  if (client.takes_action_literals) {
    all["codeActionProvider"] = {{"codeActionKinds", {"quickfix", "refactor.rewrite", "source.shadelens"}},
                                 {"resolveProvider", client.resolves_edits}};
  }
  if (applies_fixes_by_command(client)) all["executeCommandProvider"]["commands"].push_back(apply_fix_command);
  if (!settings.navigation) return all;
  all.update({{"definitionProvider", true},
              {"referencesProvider", true},
              {"documentHighlightProvider", true},
              {"documentSymbolProvider", true},
              {"workspaceSymbolProvider", true},
              {"documentLinkProvider", Json::object()},
              {"foldingRangeProvider", true}});
  if (client.supports("/textDocument/documentSymbol/labelSupport"))
    all["documentSymbolProvider"] = {{"label", "shadelens"}};
  all.update(completion_capabilities(client));
  all.update(reading_capabilities(client));
  all.update(refactoring_capabilities(client));
  return all;
}

}  // namespace server
