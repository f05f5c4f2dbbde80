#pragma once

#include "core/fixes/fix.hpp"

namespace core {

/// An error if some code may depend on the number or the order of the struct's members, so that a new or a
/// moved one would change what it computes: a constructor, braces, a cast, `sizeof` or a raw load. In doubt, it
/// does.
Result<void> check_order_is_free(const Type& type, const Declarations& source);

}  // namespace core
