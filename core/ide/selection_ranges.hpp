#pragma once

#include "core/sema/declarations.hpp"
#include "core/syntax/partial_file.hpp"

namespace core {

/// The steps by which a selection grows from `offset`. Each holds the one before it, and the last is the whole
/// file. Text that has no tree, as in a directive or an inactive branch, grows by its brackets.
std::vector<TextSpan> selection_ranges_at(const Declarations& source, const SourceFile& file,
                                          SourceOffset offset);

}  // namespace core
