#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/result.hpp"
#include "core/model/layout.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

/// What the user has said. Whatever is left empty is worked out from each file.
struct Settings {
  std::vector<Target> targets;
  std::vector<std::string> include_paths;  // absolute
  std::vector<Define> defines;
  std::optional<Language> language;
  std::optional<Stage> stage;
  std::vector<EntryPoint> entry_points;
  std::optional<RuleChoice> rule;

  bool operator==(const Settings&) const = default;
};

/// From `NAME` or `NAME=VALUE`.
Result<Define> parse_define(std::string_view text);
/// From `NAME` or `NAME:STAGE`.
Result<EntryPoint> parse_entry_point(std::string_view text);

}  // namespace core
