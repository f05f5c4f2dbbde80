#pragma once

#include <memory>

#include "core/sema/snapshots.hpp"

namespace core {

/// Preprocesses `file` and reads its declarations, with those of the modules that it imports.
/// Any text gives a result: what cannot be read is skipped, and what depends on it is marked as in doubt.
/// With `snapshots`, `file` is or includes their edited file, and the result is the same but comes sooner.
std::shared_ptr<const Declarations> read_shader(const FileRef& file, const ReadOptions& options,
                                                const IncludeLookup& lookup, TokenCache& cache,
                                                Snapshots* snapshots = nullptr);

}  // namespace core
