// Which functions a build of HLSL or Slang would compile.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/project/settings.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Those of the settings that are defined. If they name none, the functions of the main module that are marked
/// as entry points, or else look like them.
std::vector<EntryPoint> hlsl_entry_points(const Declarations& declarations, const Settings& settings);
/// From an HLSL function's attributes and semantics.
std::optional<Stage> stage_of(const Function& function, const Declarations& declarations);
/// Whether the file has a stage besides `entries` that could feed one of them, be it under an `#if` that is
/// off.
bool has_unseen_hlsl_stage(const Declarations& declarations, std::span<const EntryPoint> entries);

}  // namespace core
