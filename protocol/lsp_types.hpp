// The LSP structures that several features share, as JSON.
#pragma once

#include "protocol/json_rpc.hpp"
#include "protocol/positions.hpp"

namespace protocol {

struct Range {
  Position start;
  Position end;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Position, line, character)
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
