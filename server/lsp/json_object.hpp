#pragma once

#include <utility>

#include "protocol/json_rpc.hpp"

namespace server {

inline protocol::Json object_of() { return protocol::Json::value_t::object; }

/// From keys and values in turn, for answers with thousands of objects. An initializer list would build and
/// free an array and a string for each member.
template <typename Value, typename... Rest>
protocol::Json object_of(const char* key, Value&& value, Rest&&... rest) {
  protocol::Json object = object_of(std::forward<Rest>(rest)...);
  object.get_ref<protocol::Json::object_t&>().emplace(key, std::forward<Value>(value));
  return object;
}

}  // namespace server
