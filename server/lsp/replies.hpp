// The errors that several parts of a session reply with.
#pragma once

#include <functional>
#include <stdexcept>

#include "core/base/result.hpp"
#include "protocol/json_rpc.hpp"

namespace server {

/// No message may end the session. If `action` throws, a request gets an error and a notification a line in the
/// log, so it must not throw after it has replied.
void guarded(protocol::Connection& connection, const protocol::Call& call, const std::function<void()>& action);

void show_warning(protocol::Connection& connection, std::string message);

/// For `guarded` to catch: the request cannot be met, and the message tells the user why.
struct Refusal : std::runtime_error {
  using std::runtime_error::runtime_error;
};

template <class T>
const T& or_refuse(const core::Result<T>& result) {
  if (!result) throw Refusal{result.error().message};
  return *result;
}

void reply_cancelled(protocol::Connection& connection, const protocol::Json& id);

}  // namespace server
