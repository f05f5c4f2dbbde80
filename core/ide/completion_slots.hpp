// The next free register or binding for the declaration that is being typed: the first after that of the
// declaration above it which nothing in the shader, its includes or their inactive branches states.
#pragma once

#include <optional>
#include <string>

#include "core/ide/completion_site.hpp"

namespace core {

// Each is empty when some slot that matters cannot be read.

/// Such as "t3", in the class of the declared type.
std::optional<std::string> next_free_register(const Declarations& source, const Cursor& cursor, ScopeAt& scope);
/// In the set that the `layout(...)` or the `vk::binding(...)` around the cursor names.
std::optional<std::uint32_t> next_free_binding(const Declarations& source, const Cursor& cursor,
                                               ScopeAt& scope);

}  // namespace core
