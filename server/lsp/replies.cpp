#include "server/lsp/replies.hpp"

#include <fmt/format.h>

namespace server {

using protocol::ErrorCode;

void guarded(protocol::Connection& connection, const protocol::Call& call,
             const std::function<void()>& action) {
  protocol::RpcError error;
  try {
    return action();
  } catch (const protocol::Json::exception& cause) {
    error = {ErrorCode::invalid_params,
             fmt::format("the parameters of {} are wrong: {}", call.method, cause.what())};
  } catch (const std::exception& cause) {
    error = {ErrorCode::internal_error, fmt::format("{} failed: {}", call.method, cause.what())};
  }
  if (call.id) return connection.reply_error(*call.id, error);
  connection.notify("window/logMessage", {{"type", 1}, {"message", error.message}});
}

void reply_cancelled(protocol::Connection& connection, const protocol::Json& id) {
  connection.reply_error(id, {ErrorCode::request_cancelled, "the request was cancelled"});
}

}  // namespace server
