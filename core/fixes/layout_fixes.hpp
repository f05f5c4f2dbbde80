// Changes to a struct or a block. Each takes it as some buffer holds it on the first target.
#pragma once

#include <optional>

#include "core/fixes/fix.hpp"
#include "core/layout/struct_uses.hpp"

namespace core {

/// The innermost struct or block whose name or body holds `place`, or the buffer that `place` names.
std::optional<StructUse> struct_around(const ShaderFacts& shader, const SourceRange& place);

// Each gives nothing when there is nothing to gain.

/// Pads the buffer until all targets agree on it.
std::optional<Fix> pad_to_agree(const FixContext& context, const StructUse& use);
/// Fills its holes with members.
std::optional<Fix> make_padding_explicit(const FixContext& context, const StructUse& use);
/// Reorders its members to the smallest size.
std::optional<Fix> reorder_members(const FixContext& context, const StructUse& use);
/// Writes down the offset that each member has.
std::optional<Fix> write_offsets(const FixContext& context, const StructUse& use);

/// All of the above that apply at `place`.
std::vector<Fix> layout_fixes_at(const FixContext& context, const SourceRange& place);

}  // namespace core
