// What an editor asks about a function beyond what a Body has noted.
#pragma once

#include "core/sema/body.hpp"

namespace core {

/// What a `type` node in the declaration of `symbol` is, with these arguments for the templates around it.
Ty instantiated_type(const Declarations& source, const SymbolTable& symbols, const Symbol& symbol,
                     SyntaxNode type, const Bindings& bindings);

}  // namespace core
