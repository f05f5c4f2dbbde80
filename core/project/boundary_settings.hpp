// The settings that tie shaders to the host program, and to each other.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/enum_names.hpp"
#include "core/project/setting_values.hpp"
#include "core/project/settings.hpp"

namespace core {

inline constexpr auto host_setting_names =
    names("pairs", "sharedHeaders", "flags", "compileCommands", "find", "convention");

/// From `PATH TYPE`. The path starts from `folder`, and may have spaces.
Result<HostSettings::Twin> parse_twin(std::string_view text, const Path& folder);

void read_host_settings(const SettingValues& values, const JsonNode& object, HostSettings& out);

std::vector<Pipeline> read_pipelines(const SettingValues& values, const JsonNode& object);

}  // namespace core
