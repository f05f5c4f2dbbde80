// The answers to requests. Each throws Json::exception if its parameters have the wrong shape.
#pragma once

#include "server/lsp/client.hpp"
#include "server/lsp/documents.hpp"

namespace server {

protocol::Json hover(const Document& document, const protocol::Json& params, const Client& client);
protocol::Json inlay_hints(const Document& document, const std::vector<Hint>& hints,
                           const protocol::Json& params, const Client& client);

}  // namespace server
