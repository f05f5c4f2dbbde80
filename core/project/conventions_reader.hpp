#pragma once

#include <string_view>
#include <vector>

#include "core/model/conventions.hpp"
#include "core/project/setting_values.hpp"

namespace core {

/// The keys of the setting "conventions".
std::vector<std::string_view> convention_names();

/// Reads one member of "conventions".
void read_convention(const SettingValues& values, const JsonNode& member, Conventions& out);

}  // namespace core
