// A plain struct is the list of its fields, so that a new field cannot be left behind. A range is stored by the
// path of its file, which is why the workers' own encoding will not do.
#include "core/host/bindings/stored_loads.hpp"

#include <boost/pfr/core.hpp>
#include <nlohmann/json.hpp>
#include <ranges>

namespace core::flow {
namespace {

using Json = nlohmann::json;

template <class T>
concept Nullable = requires(T value) { *value; };
template <class T>
concept List = std::ranges::range<T> && !std::same_as<T, std::string>;

template <class T>
Json stored(const T& value) {
  Json out = Json::array();
  if constexpr (std::same_as<T, SourceRange>) {
    if (value) out = {value.file->path().text(), value.begin, value.end};
  } else if constexpr (Nullable<T>) {
    if (value) out.push_back(stored(*value));
  } else if constexpr (List<T>) {
    for (const auto& each : value) out.push_back(stored(each));
  } else if constexpr (std::is_aggregate_v<T>) {
    boost::pfr::for_each_field(value, [&out](const auto& field) { out.push_back(stored(field)); });
  } else {
    out = value;
  }
  return out;
}

template <class T>
T restored(const Json& in, const HostIndex& index) {
  T value{};
  if constexpr (std::same_as<T, SourceRange>) {
    const HostFile* file = in.empty() ? nullptr : index.file_at(Path::verbatim(in.at(0).get<std::string>()));
    if (file != nullptr)
      value = {file->source.get(), in.at(1).get<SourceOffset>(), in.at(2).get<SourceOffset>()};
  } else if constexpr (Nullable<T>) {
    using Inner = std::remove_cvref_t<decltype(*value)>;
    if (in.empty()) return value;
    if constexpr (std::same_as<T, std::optional<Inner>>) {
      value = restored<Inner>(in.at(0), index);
    } else {
      value = std::make_shared<Inner>(restored<Inner>(in.at(0), index));
    }
  } else if constexpr (List<T>) {
    for (const Json& each : in) value.push_back(restored<typename T::value_type>(each, index));
  } else if constexpr (std::is_aggregate_v<T>) {
    boost::pfr::for_each_field(
        value, [&]<class Field>(Field& field, std::size_t at) { field = restored<Field>(in.at(at), index); });
  } else {
    value = in.get<T>();
  }
  return value;
}

}  // namespace

std::string bytes_of(const std::vector<Load>& loads) {
  std::string bytes;
  Json::to_msgpack(stored(loads), bytes);
  return bytes;
}

std::optional<std::vector<Load>> loads_from(std::string_view bytes, const HostIndex& index) {
  try {
    return restored<std::vector<Load>>(Json::from_msgpack(bytes), index);
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace core::flow
