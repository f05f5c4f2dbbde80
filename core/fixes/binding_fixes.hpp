// Changes to where a resource is bound.
#pragma once

#include <optional>

#include "core/fixes/fix.hpp"

namespace core {

/// Moves the resource that `finding` is at to the next slot that is free on every target and in every other
/// stage, and that its root signatures cover.
std::optional<Fix> move_to_free_slot(const FixContext& context, const Finding& finding);

/// Makes two GLSL storage blocks of one that has a header before its unsized array.
Fix split_header_from_array(const FixContext& context, const Resource& block);

}  // namespace core
