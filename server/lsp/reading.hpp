// What helps to read code. Like navigation.hpp's, these need `can_navigate`.
#pragma once

#include "server/lsp/features.hpp"

namespace server {

protocol::Json reading_capabilities(const Client& client);

protocol::Json signature_help(const Request& request);
protocol::Json semantic_tokens(const Request& request);
protocol::Json type_definition(const Request& request);
protocol::Json selection_ranges(const Request& request);

}  // namespace server
