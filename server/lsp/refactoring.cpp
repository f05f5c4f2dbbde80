#include "server/lsp/refactoring.hpp"

namespace server {

protocol::Json refactoring_capabilities(const Client& /*client*/) { return protocol::Json::object(); }

void prepare_rename(const Request& /*request*/, const Reply& reply) { reply(protocol::Json()); }
void rename_symbol(const Request& /*request*/, const Reply& reply) { reply(protocol::Json()); }
void format_document(const Request& /*request*/, const Reply& reply) { reply(protocol::Json()); }
void prepare_call_hierarchy(const Request& /*request*/, const Reply& reply) { reply(protocol::Json()); }
void hierarchy_calls(const protocol::Call& /*call*/, const Client& /*client*/, const Documents& /*documents*/,
                     Searches& /*searches*/) {}

}  // namespace server
