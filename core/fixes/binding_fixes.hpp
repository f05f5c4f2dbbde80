// Changes to where a resource is bound.
#pragma once

#include <optional>

#include "core/fixes/fix.hpp"
#include "core/syntax/token.hpp"

namespace core {

/// Moves the resource that `finding` is at to the next slot that is free on every target and in every other
/// stage, and that its root signatures cover.
std::optional<Fix> move_to_free_slot(const FixContext& context, const Finding& finding);

/// The `block` of each `block.array`, where `array` is the last member of `type`. An error if one may be
/// missed.
Result<std::vector<const Token*>> instances_before_array(const Type& type, const Declarations& source);

/// Makes two GLSL storage blocks of one that has a header before its unsized array.
Fix split_header_from_array(const FixContext& context, const Resource& block);

}  // namespace core
