// Finding one's way in shaders. With the setting `navigation` off, these are left to another server.
#pragma once

#include "core/ide/project_search.hpp"
#include "server/lsp/features.hpp"

namespace server {

// The document must have units.
protocol::Json definition(const Request& request);
protocol::Json references(const Request& request);
protocol::Json highlights(const Request& request);
protocol::Json document_links(const Request& request);
protocol::Json folding_ranges(const Request& request);
protocol::Json document_symbols(const Request& request);

protocol::Json workspace_symbols(const protocol::Json& params, const Client& client,
                                 const EditorSettings& settings, Documents& documents,
                                 core::ProjectSymbols& symbols);

/// Gives a workspace for one search the unsaved text of the open documents.
void copy_open_files(Documents& documents, core::Workspace& workspace);

}  // namespace server
