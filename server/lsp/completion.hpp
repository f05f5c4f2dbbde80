#pragma once

#include "server/lsp/features.hpp"

namespace server {

protocol::Json completion_capabilities(const Client& client);
protocol::Json completion(const Request& request);

}  // namespace server
