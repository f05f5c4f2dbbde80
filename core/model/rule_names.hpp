// Settings name lint rules, and are read below core/rules. A test holds this list against the rules.
#pragma once

#include <span>
#include <string_view>

#include "core/base/result.hpp"

namespace core {

std::span<const std::string_view> rule_names();

/// The same name, or an error that suggests one.
Result<std::string_view> known_rule_name(std::string_view name);

}  // namespace core
