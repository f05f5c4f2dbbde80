#include "server/lsp/routes.hpp"

#include <map>

namespace server {
namespace {

using protocol::Json;

Route at_once(Needs needs, Json (*feature)(const Request&)) {
  return {needs, [feature](const Request& request, const Reply& reply) { reply(feature(request)); }};
}

}  // namespace

bool Route::must_wait_for(const Document& document) const {
  return needs == Needs::checks ? !document.is_checked
                                : needs == Needs::declarations && document.awaits_compiler();
}

const Route* route_of(std::string_view method) {
  static const std::map<std::string_view, Route> routes{
      {hints_method, {.needs = Needs::declarations}},
      {lenses_method, {.needs = Needs::checks}},
      {hover_method, at_once(Needs::declarations, hover)},
      {"textDocument/codeAction", at_once(Needs::checks, code_actions)},
      {"textDocument/definition", at_once(Needs::declarations, definition)},
      {"shadelens/ir", {Needs::text, show_ir}},
  };
  const auto found = routes.find(method);
  return found == routes.end() ? nullptr : &found->second;
}

Json capabilities(const Client& client) {
  return {
      {"positionEncoding", client.encoding == protocol::PositionEncoding::utf8 ? "utf-8" : "utf-16"},
      {"textDocumentSync", {{"openClose", true}, {"change", 2}}},
      {"hoverProvider", true},
      {"inlayHintProvider", true},
      {"definitionProvider", true},
      {"codeLensProvider", Json::object()},
      {"codeActionProvider", {{"codeActionKinds", {"quickfix", "refactor.rewrite", "source.shadelens"}}}},
      {"executeCommandProvider",
       {{"commands", Json::array({select_target_command, select_variant_command, select_context_command})}}}};
}

}  // namespace server
