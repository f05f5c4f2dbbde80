#include "server/workers/wire.hpp"

#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>
#include <type_traits>

template <class T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& out, const std::optional<T>& value) { out = value ? json(*value) : json(); }
  static void from_json(const json& in, std::optional<T>& value) {
    value = in.is_null() ? std::nullopt : std::optional{in.get<T>()};
  }
};

template <>
struct nlohmann::adl_serializer<core::Path> {
  static void to_json(json& out, const core::Path& path) { out = path.text(); }
  static void from_json(const json& in, core::Path& path) {
    path = core::Path::verbatim(in.get_ref<const std::string&>());
  }
};

/// A plain struct is the list of its fields, so that a new field cannot be left behind.
template <class T>
  requires std::is_class_v<T> && std::is_aggregate_v<T>
struct nlohmann::adl_serializer<T, void> {
  static void to_json(json& out, const T& value) {
    out = json::array();
    boost::pfr::for_each_field(value, [&out](const auto& field) { out.emplace_back(field); });
  }
  static void from_json(const json& in, T& value) {
    boost::pfr::for_each_field(
        value, [&in]<class Field>(Field& field, std::size_t index) { field = in.at(index).get<Field>(); });
  }
};

namespace server {
namespace {

using Json = nlohmann::json;

// MessagePack, unlike JSON text, carries bytes that are not UTF-8.
std::string to_bytes(const Json& value) {
  std::string bytes;
  Json::to_msgpack(value, bytes);
  return bytes;
}

template <class T>
core::Result<T> from_bytes(const std::string& bytes) {
  try {
    return Json::from_msgpack(bytes).get<T>();
  } catch (const Json::exception& error) {
    return core::fail("a worker's message is malformed: {}", error.what());
  }
}

}  // namespace

std::string encode(const core::CompileRequest& request) { return to_bytes(request); }
std::string encode(const core::CompileResult& result) { return to_bytes(result); }
std::string encode(const core::HostRequest& request) { return to_bytes(request); }
std::string encode(const core::HostResult& result) { return to_bytes(result); }

core::Result<core::HostRequest> decode_host_request(const std::string& bytes) {
  return from_bytes<core::HostRequest>(bytes);
}

core::Result<core::HostResult> decode_host_result(const std::string& bytes) {
  return from_bytes<core::HostResult>(bytes);
}

core::Result<core::CompileRequest> decode_request(const std::string& bytes) {
  return from_bytes<core::CompileRequest>(bytes);
}
core::Result<core::CompileResult> decode_result(const std::string& bytes) {
  return from_bytes<core::CompileResult>(bytes);
}

}  // namespace server
