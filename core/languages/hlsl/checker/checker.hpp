// Our own checker of HLSL. It exists because no DXC comes with shadelens, and Slang is another language.
#pragma once

#include <span>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// The errors that DXC is sure to give, in order. Where it cannot be sure of all the code, it also gives one
/// `checks_limited`. `version` is the year of the language, if the project states it.
std::vector<Problem> hlsl_errors(const Declarations& source, std::span<const EntryPoint> entry_points,
                                 std::optional<unsigned> version);

}  // namespace core
