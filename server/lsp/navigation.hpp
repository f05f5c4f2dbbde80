// Finding one's way in shaders. With the setting `navigation` off, these are left to another server.
#pragma once

#include "server/lsp/features.hpp"

namespace server {

inline bool can_navigate(const Request& request) {
  return request.settings.navigation && !request.document.units.empty();
}

// For these, that must hold.
protocol::Json definition(const Request& request);
protocol::Json highlights(const Request& request);
protocol::Json document_links(const Request& request);
protocol::Json folding_ranges(const Request& request);
protocol::Json document_symbols(const Request& request);

// These leave the reply to a search, unless there is nothing to search for.
void references(const Request& request, const Reply& reply);
void workspace_symbols(const protocol::Call& call, const Client& client, const Documents& documents,
                       Searches& searches);

}  // namespace server
