// What the parser is told of the names that are declared already.
#pragma once

#include "core/sema/declarations.hpp"
#include "core/sema/resolver.hpp"

namespace core {

/// What a name is in any scope. A template's parameter counts only in `scope` and around it.
NameClass name_class_in(ScopeId scope, std::string_view name, const SymbolTable& symbols,
                        const ReadOptions& options);

/// For more of `source`, written in `context`. It refers to `source` and `resolver`.
ParseInput parse_input_for(const Declarations& source, Resolver& resolver, const Context& context = {});

}  // namespace core
