// Slang code may be written for an older compiler than ours, which has since grown stricter.
#pragma once

#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Macros that rename what only a newer Slang objects to, so that the rest can still be checked.
std::vector<Define> cures_for_newer_rules(const std::vector<CompilerMessage>& messages,
                                          const Declarations& declarations);

/// `problems`, one for each of Slang's `messages`, with one `checks_limited` in place of those that an older
/// Slang would not have had.
std::vector<Problem> as_older_slang_would_see(const std::vector<CompilerMessage>& messages,
                                              const std::vector<Problem>& problems,
                                              const Declarations& declarations);

}  // namespace core
