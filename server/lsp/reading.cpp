#include "server/lsp/reading.hpp"

namespace server {

protocol::Json reading_capabilities(const Client& /*client*/) { return protocol::Json::object(); }

protocol::Json signature_help(const Request& /*request*/) { return nullptr; }
protocol::Json semantic_tokens(const Request& /*request*/) { return nullptr; }
protocol::Json type_definition(const Request& /*request*/) { return nullptr; }
protocol::Json selection_ranges(const Request& /*request*/) { return nullptr; }

}  // namespace server
