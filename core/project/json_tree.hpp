#pragma once

#include <cstdint>
#include <expected>
#include <string>
#include <vector>

#include "core/model/finding.hpp"

namespace core {

/// A JSON value that knows where it was written.
struct JsonNode {
  enum class Kind : std::uint8_t { null, boolean, number, string, list, object };

  Kind kind = Kind::null;
  std::string text;  // of a string, decoded; of another scalar, as written
  SourceRange range;
  std::string key;  // when it is a member of an object
  SourceRange key_range;
  std::vector<JsonNode> children;

  /// Null when it has no such member.
  [[nodiscard]] const JsonNode* find(std::string_view member) const;
  /// The children of the member, or none.
  [[nodiscard]] const std::vector<JsonNode>& items_of(std::string_view member) const;
  /// The text of the member, or empty.
  [[nodiscard]] std::string text_of(std::string_view member) const;
  /// On one line, without quotes or comments.
  [[nodiscard]] std::string summary() const;
};

/// Comments and trailing commas are allowed, and a file with nothing else is an empty object.
std::expected<JsonNode, Problem> parse_json(const SourceFile& file);

}  // namespace core
