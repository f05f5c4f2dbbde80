#pragma once

#include <expected>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>

#include "protocol/event_loop.hpp"

namespace protocol {

using Json = nlohmann::json;

enum class ErrorCode : std::int32_t {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_params = -32602,
  internal_error = -32603,
  server_not_initialized = -32002,
  request_cancelled = -32800,
  content_modified = -32801,
  request_failed = -32803,
};

struct RpcError {
  ErrorCode code = ErrorCode::internal_error;
  std::string message;
};

/// A request, or without an id a notification.
struct Call {
  std::optional<Json> id;
  std::string method;
  Json params;
};

/// JSON-RPC 2.0 over an event loop. For use on the loop's thread.
class Connection {
 public:
  explicit Connection(EventLoop& loop) : loop_(&loop) {}

  /// Empty for a response, and for a malformed message, which is answered with an error here.
  std::optional<Call> receive(const FrameReader::Frame& frame);

  void reply(const Json& id, Json result);
  void reply_error(const Json& id, const RpcError& error);
  void notify(std::string_view method, Json params);
  /// `on_result` is not called for an error. Null `params` are left out.
  void request(std::string_view method, Json params = nullptr, std::function<void(const Json&)> on_result = {});

 private:
  void send(Json message);

  EventLoop* loop_;
  int requests_sent_ = 0;
  std::map<Json, std::function<void(const Json&)>> awaited_;  // by id
};

}  // namespace protocol
