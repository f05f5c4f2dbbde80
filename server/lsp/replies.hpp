// The errors that several parts of a session reply with.
#pragma once

#include <functional>

#include "protocol/json_rpc.hpp"

namespace server {

/// No message may end the session. If `action` throws, a request gets an error and a notification a line in the
/// log, so it must not throw after it has replied.
void guarded(protocol::Connection& connection, const protocol::Call& call, const std::function<void()>& action);

void reply_cancelled(protocol::Connection& connection, const protocol::Json& id);

}  // namespace server
