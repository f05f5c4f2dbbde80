#pragma once

#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace corpus {

/// A line for each value that differs, such as `resources[lamp].index: 0 -> 1`. The items of a list are
/// matched by what names them, so a new one does not make all that follow look changed.
std::vector<std::string> changes_between(const nlohmann::json& before, const nlohmann::json& after);

}  // namespace corpus
