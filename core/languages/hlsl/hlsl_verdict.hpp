// HLSL is checked by Slang, which is not DXC. This decides when Slang's word can be passed on.
#pragma once

#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Keeps those of `problems`, one for each of Slang's `messages`, that DXC would report too.
/// When Slang's only errors may be its own, gives one `checks_limited` instead.
std::vector<Problem> as_dxc_would_see(const std::vector<CompilerMessage>& messages,
                                      const std::vector<Problem>& problems, const Declarations& declarations);

}  // namespace core
