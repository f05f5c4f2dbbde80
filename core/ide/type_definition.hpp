#pragma once

#include "core/sema/declarations.hpp"

namespace core {

/// Where the type of the name at `offset`, or just before it, is declared; for a function, the type of its
/// result. It looks through arrays, pointers and buffers. Empty for a type that the shader does not declare.
SourceRange type_definition_at(const Declarations& source, const SourceFile& file, SourceOffset offset);

}  // namespace core
