#pragma once

#include "core/fixes/affected_types.hpp"

namespace core {

/// Code that may depend on the number or the order of the changed structs' members, so that a new or a moved
/// one would change what it computes: a constructor, braces, a cast, `sizeof`, a comparison or a raw load.
/// Null when every use is of a kind that is known not to.
const Token* positional_use(const AffectedTypes& affected, const Declarations& source);

/// A variable that is filled member by member, which would leave a new member undefined. Null when there is
/// none, or no buffer that it could be stored to.
const Token* piecewise_store(const AffectedTypes& affected, const Declarations& source);

/// Where such a struct is a stage's input, output or payload, or a loose uniform: its members take locations.
SourceRange use_between_stages(const AffectedTypes& affected, const Declarations& source,
                               const ShaderFacts& facts);

}  // namespace core
