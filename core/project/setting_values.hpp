// The kinds of value that settings have. Private to the settings readers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/project/json_tree.hpp"
#include "core/source/glob.hpp"

namespace core {

/// Each function gives nothing for a value of the wrong kind, and records why at its place.
class SettingValues {
 public:
  SettingValues(Path folder, std::vector<Problem>& problems)
      : folder_(std::move(folder)), problems_(&problems) {}

  [[nodiscard]] const Path& folder() const { return folder_; }
  void reject(const SourceRange& where, std::string why) const;

  [[nodiscard]] std::span<const JsonNode> members(const JsonNode& object) const;
  /// A single value is taken as a list of one.
  [[nodiscard]] static std::span<const JsonNode> items(const JsonNode& list);
  [[nodiscard]] std::optional<std::string> string(const JsonNode& value) const;
  [[nodiscard]] std::optional<bool> boolean(const JsonNode& value) const;
  [[nodiscard]] std::optional<std::uint32_t> natural(const JsonNode& value) const;
  /// The position in `choices` of a string, or of a number as it is written.
  [[nodiscard]] std::optional<unsigned> choice(const JsonNode& value, std::string_view noun,
                                               std::span<const std::string_view> choices) const;
  /// One that does not exist is kept, with a warning, since a build may yet make it.
  [[nodiscard]] std::optional<Path> path(const JsonNode& value, bool is_folder) const;
  [[nodiscard]] std::vector<Glob> globs(const JsonNode& list) const;

  template <class Enum>
  [[nodiscard]] std::optional<Enum> named(const JsonNode& value, std::string_view noun) const {
    return choice(value, noun, enum_names<Enum>).transform([](unsigned index) {
      return static_cast<Enum>(index);
    });
  }

  template <class T>
  [[nodiscard]] std::optional<T> checked(const SourceRange& where, Result<T> result) const {
    if (result) return std::move(*result);
    reject(where, result.error().message);
    return std::nullopt;
  }

 private:
  [[nodiscard]] bool expect(const JsonNode& value, JsonNode::Kind kind, std::string_view wanted) const;

  Path folder_;
  std::vector<Problem>* problems_;
};

}  // namespace core
