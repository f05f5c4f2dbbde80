// The answers to requests. Each throws Json::exception if its parameters have the wrong shape.
#pragma once

#include "server/lsp/client.hpp"
#include "server/lsp/documents.hpp"

namespace server {

protocol::Json hover(const Document& document, const protocol::Json& params, const Client& client);
protocol::Json inlay_hints(const Document& document, const std::vector<Hint>& hints,
                           const protocol::Json& params, const Client& client);

protocol::Json code_lenses(const Document& document, const Client& client);
protocol::Json definition(const Document& document, const protocol::Json& params, const Client& client);
/// It replies later, when the compiler has.
void show_ir(const Document& document, const protocol::Json& params, Documents& documents,
             std::function<void(core::Result<protocol::Json>)> reply);
protocol::Json code_actions(const Document& document, const protocol::Json& params, const Client& client,
                            Documents& documents);

/// Each takes the document's URI and the choice. An empty choice goes back to the default.
inline constexpr std::string_view select_variant_command = "shadelens.selectVariant";
inline constexpr std::string_view select_context_command = "shadelens.selectContext";
/// Code actions that run those commands, one for each choice but the present one.
protocol::Json choice_actions(const Document& document, Documents& documents);
core::Result<void> execute_choice(const protocol::Json& params, Documents& documents);

}  // namespace server
