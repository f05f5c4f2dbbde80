#pragma once

#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// The `import` and `__include` statements among a Slang module's tokens, and where they lead. They are added
/// to `sources` too.
std::vector<IncludeEdge> find_imports(Tokens tokens, const IncludeLookup& lookup, Sources& sources);

/// Those modules and all that they import, preprocessed but not parsed.
Declarations read_imports(const std::vector<IncludeEdge>& imports, const Path& importer,
                          const ReadContext& context);

}  // namespace core
