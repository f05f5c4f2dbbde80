// Which functions a build would compile, when nothing says so.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// The functions of the main module that are marked as entry points, or else look like them.
std::vector<EntryPoint> find_entry_points(const Declarations& declarations, std::optional<Stage> file_stage);
/// From an HLSL function's attributes and semantics.
std::optional<Stage> stage_of(const Function& function, const Declarations& declarations);
/// Whether the file has a stage besides `entries` that could feed one of them, be it under an `#if` that is
/// off.
bool has_unseen_stage(const Declarations& declarations, std::span<const EntryPoint> entries);

}  // namespace core
