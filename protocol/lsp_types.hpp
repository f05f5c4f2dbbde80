// The LSP structures that several features share, as JSON.
#pragma once

#include "protocol/json_rpc.hpp"
#include "protocol/positions.hpp"

namespace protocol {

struct Range {
  Position start;
  Position end;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_ONLY_SERIALIZE(Position, line, character)

/// The library's own conversion would take a negative number for a very large one.
inline void from_json(const Json& json, Position& position) {
  const auto count = [&json](const char* key) {
    const std::uint64_t number = json.at(key).get_ref<const Json::number_unsigned_t&>();
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(number, UINT32_MAX));
  };
  position = {count("line"), count("character")};
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Range, start, end)

/// `text` after one of `didChange`'s content changes. Throws Json::exception if that has the wrong shape.
inline std::string apply_change(std::string text, const Json& change, PositionEncoding encoding) {
  auto replacement = change.at("text").get<std::string>();
  if (!change.contains("range") || change["range"].is_null()) return replacement;
  const auto range = change["range"].get<Range>();
  const LineIndex lines{text, encoding};
  const std::size_t start = lines.offset_of(std::min(range.start, range.end));
  const std::size_t end = lines.offset_of(std::max(range.start, range.end));
  text.replace(start, end - start, replacement);
  return text;
}

}  // namespace protocol
