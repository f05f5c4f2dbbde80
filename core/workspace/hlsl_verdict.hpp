// HLSL is checked by Slang, which is not DXC. This decides when Slang's word can be passed on.
#pragma once

#include <optional>
#include <vector>

#include "core/model/compile.hpp"
#include "core/reader/declarations.hpp"

namespace core {

/// A `checks_limited` problem at the first valid construct that Slang is known to reject.
std::optional<Problem> beyond_slang(const Declarations& declarations);

/// Keeps those of `problems`, one for each of Slang's `messages`, that DXC would report too.
/// Errors that may be Slang's alone become one `checks_limited`.
std::vector<Problem> as_dxc_would_see(const std::vector<CompilerMessage>& messages, std::vector<Problem> problems,
                                      const Declarations& declarations);

}  // namespace core
