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
  } catch (const Refusal& refusal) {
    error = {ErrorCode::request_failed, refusal.what()};
  } catch (const std::exception& cause) {
    error = {ErrorCode::internal_error, fmt::format("{} failed: {}", call.method, cause.what())};
  }
  if (call.id) return connection.reply_error(*call.id, error);
  connection.notify("window/logMessage", {{"type", 1}, {"message", error.message}});
}

void show_warning(protocol::Connection& connection, std::string message) {
  // VS Code makes a link of `[text](command:...)` in a message, which a project's text must not become.
  for (std::size_t at = message.find("]("); at != std::string::npos; at = message.find("](", at))
    message.insert(at + 1, " ");
  connection.notify("window/showMessage", {{"type", 2}, {"message", std::move(message)}});
}

void reply_cancelled(protocol::Connection& connection, const protocol::Json& id) {
  connection.reply_error(id, {ErrorCode::request_cancelled, "the request was cancelled"});
}

}  // namespace server
