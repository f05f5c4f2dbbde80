#pragma once

#include <vector>

#include "core/sema/declarations.hpp"
#include "core/sema/mistake.hpp"

namespace core::hlsl {

/// Mistakes in directives, comments and braces, after which no token can be trusted to be in its place.
std::vector<Problem> text_errors(const Declarations& source);

/// Of the `;` that should come before the token `next`.
Mistake missing_semicolon(const Declarations& source, TokenIndex next);

}  // namespace core::hlsl
