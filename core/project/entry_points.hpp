#pragma once

#include <optional>
#include <vector>

#include "core/reader/declarations.hpp"

namespace core {

/// The functions of the main module that are marked as entry points, or else look like them.
std::vector<EntryPoint> find_entry_points(const Declarations& declarations, std::optional<Stage> file_stage);
/// From an HLSL function's attributes and semantics.
std::optional<Stage> stage_of(const Function& function, const Declarations& declarations);

}  // namespace core
