#include "core/ide/call_hierarchy.hpp"

#include "server/lsp/json_object.hpp"
#include "server/lsp/navigation.hpp"
#include "server/lsp/refactoring.hpp"
#include "server/lsp/replies.hpp"

namespace server {
namespace {

using protocol::Json;

Json hierarchy_item(const core::Callable& callable, const Documents& documents, RangeConverter& convert) {
  constexpr int method = 6;
  constexpr int function = 12;
  const core::FunctionKey& key = callable.key;
  return object_of("name", key.name, "kind", callable.is_method ? method : function, "detail",
                   callable.signature, "uri", documents.uri_of(key.path), "range", convert(callable.extent),
                   "selectionRange", convert(callable.name_range), "data",
                   object_of("shader", documents.uri_of(key.shader), "variant", key.variant));
}

}  // namespace

void prepare_call_hierarchy(const Request& request, const Reply& reply) {
  if (!can_navigate(request)) return reply(Json());
  for (const core::Unit& unit : request.document.units) {
    Json items = Json::array();
    for (const core::Callable& callable : callables_at(unit, request.cursor()))
      items.push_back(hierarchy_item(callable, request.documents, request.convert));
    if (!items.empty()) return reply(std::move(items));
  }
  reply(Json());
}

void hierarchy_calls(const protocol::Call& call, const Client& client, const Documents& documents,
                     Searches& searches) {
  const Json& item = call.params.at("item");
  const Json& data = item.at("data");
  const core::FunctionKey key{.name = item.at("name").get<std::string>(),
                              .path = documents.path_of(item.at("uri").get<std::string>()),
                              .shader = documents.path_of(data.at("shader").get<std::string>()),
                              .variant = data.at("variant").get<std::string>()};
  const bool is_incoming = call.method.ends_with("incomingCalls");
  searches.in_fix_project(
      call, nullptr,
      [=, &client, &documents, user = documents.settings_for({.path = key.shader}), encoding = client.encoding,
       start = item.at("selectionRange").at("start").get<protocol::Position>()](core::FixProject& project,
                                                                                const std::stop_token& stop) {
        const auto search = [&](const core::FileRef& file) {
          core::FunctionKey placed = key;
          placed.offset =
              static_cast<core::SourceOffset>(protocol::LineIndex{file->text(), encoding}.offset_of(start));
          return is_incoming ? incoming_calls(placed, project, user, stop)
                             : outgoing_calls(placed, project.workspace(), user);
        };
        return [&client, &documents, is_incoming,
                calls = project.workspace().files().load(key.path).and_then(search)] {
          RangeConverter convert{client};
          Json all = Json::array();
          for (const core::Calls::Edge& edge : or_refuse(calls).edges) {
            Json sites = Json::array();
            for (const core::SourceRange& site : edge.sites) sites.push_back(convert(site));
            all.push_back({{is_incoming ? "from" : "to", hierarchy_item(edge.other, documents, convert)},
                           {"fromRanges", std::move(sites)}});
          }
          return all;
        };
      });
}

}  // namespace server
