#pragma once

#include <optional>

#include "core/languages/language.hpp"

namespace core {

/// The DXC that the settings name. One that cannot be found becomes a problem of `plan`, and leaves the file to
/// Slang.
std::optional<DxcChoice> choose_dxc(const Declarations& source, const Settings& settings, CompilePlan& plan);

}  // namespace core
