#include "protocol/json_rpc.hpp"

#include <fmt/format.h>
#include <utility>

namespace protocol {
namespace {

/// Copying and printing JSON recurse, so depth must be bounded.
constexpr int max_depth = 128;

std::expected<Json, std::string> parse(const std::string& body) {
  bool too_deep = false;
  const auto within_depth = [&too_deep](int depth, Json::parse_event_t, Json&) {
    too_deep |= depth > max_depth;
    return !too_deep;
  };
  try {
    Json message = Json::parse(body, within_depth);
    if (too_deep) return std::unexpected(fmt::format("a message nests deeper than the limit of {}", max_depth));
    return message;
  } catch (const Json::exception& error) {
    return std::unexpected(fmt::format("a message is not JSON: {}", error.what()));
  }
}

}  // namespace

std::optional<Call> Connection::receive(const FrameReader::Frame& frame) {
  std::expected<Json, std::string> parsed = frame.and_then(parse);
  if (!parsed) {
    reply_error(nullptr, {ErrorCode::parse_error, parsed.error()});
    return std::nullopt;
  }
  Json& message = *parsed;
  if (!message.contains("method") && (message.contains("result") || message.contains("error"))) {
    const auto awaited = awaited_.extract(message["id"]);
    if (awaited && message.contains("result")) awaited.mapped()(message["result"]);
    return std::nullopt;
  }

  const bool has_id = message.contains("id");
  const bool id_is_valid = has_id && (message["id"].is_string() || message["id"].is_number_integer());
  if (!message.contains("method") || !message["method"].is_string() || has_id != id_is_valid) {
    reply_error(id_is_valid ? message["id"] : Json{},
                {ErrorCode::invalid_request,
                 "a message must be an object with a method, and an id that is an integer or a string"});
    return std::nullopt;
  }
  Call call{.method = message["method"], .params = std::move(message["params"])};
  if (has_id) call.id.emplace(message["id"]);
  return call;
}

void Connection::reply(const Json& id, Json result) { send({{"id", id}, {"result", std::move(result)}}); }

void Connection::reply_error(const Json& id, const RpcError& error) {
  send({{"id", id}, {"error", {{"code", std::to_underlying(error.code)}, {"message", error.message}}}});
}

void Connection::notify(std::string_view method, Json params) {
  send({{"method", method}, {"params", std::move(params)}});
}

void Connection::request(std::string_view method, Json params, std::function<void(const Json&)> on_result) {
  Json message{{"id", ++requests_sent_}, {"method", method}};
  if (!params.is_null()) message["params"] = std::move(params);
  if (on_result) awaited_[message["id"]] = std::move(on_result);
  send(std::move(message));
}

void Connection::send(Json message) {
  message["jsonrpc"] = "2.0";
  loop_->send(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace protocol
