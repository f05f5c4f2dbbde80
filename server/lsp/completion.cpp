#include "server/lsp/completion.hpp"

namespace server {

protocol::Json completion_capabilities(const Client& /*client*/) { return protocol::Json::object(); }
protocol::Json completion(const Request& /*request*/) { return nullptr; }

}  // namespace server
