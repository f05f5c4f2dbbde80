// Renaming, formatting and the call hierarchy. With the setting `navigation` off, each replies null.
#pragma once

#include "server/lsp/features.hpp"

namespace server {

protocol::Json refactoring_capabilities(const Client& client);

void prepare_rename(const Request& request, const Reply& reply);
void rename_symbol(const Request& request, const Reply& reply);
/// Of the document, or of the parameter `range`.
void format_document(const Request& request, const Reply& reply);

void prepare_call_hierarchy(const Request& request, const Reply& reply);
/// Incoming or outgoing. The item's file need not be open, so a search replies.
void hierarchy_calls(const protocol::Call& call, const Client& client, const Documents& documents,
                     Searches& searches);

}  // namespace server
