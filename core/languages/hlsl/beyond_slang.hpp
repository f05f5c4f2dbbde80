// HLSL that DXC accepts and Slang does not.
#pragma once

#include <optional>
#include <string_view>

#include "core/model/finding.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// A `checks_limited` problem at the first construct after which none of Slang's errors can be trusted.
std::optional<Problem> beyond_slang(const Declarations& declarations);

/// Whether DXC has a function, type, constant or method of this name that Slang lacks.
bool is_built_into_dxc_only(std::string_view name);

}  // namespace core
