#pragma once

#include <optional>

#include "core/languages/language.hpp"

namespace core {

/// The DXC that the settings name, or else one on PATH, unless they forbid that. One that they ask for and that
/// cannot be found becomes a problem of `plan`.
std::optional<DxcChoice> choose_dxc(const Declarations& source, const Settings& settings, CompilePlan& plan);

}  // namespace core
