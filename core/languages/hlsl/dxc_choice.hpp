#pragma once

#include <optional>

#include "core/workspace/unit.hpp"

namespace core {

/// The DXC that the settings name for `unit`, if it is HLSL. One that cannot be found becomes a problem of the
/// unit, and leaves the file to Slang.
std::optional<DxcChoice> choose_dxc(Unit& unit, const Settings& settings);

}  // namespace core
