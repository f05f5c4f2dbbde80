#pragma once

#include "core/ide/completion_site.hpp"

namespace core {

/// The types that a value should have after `before`: that of the other side of an assignment or a comparison,
/// of the function's result, or of the parameter in each overload. Empty when nothing tells.
std::vector<Ty> expected_types(Tokens before, ScopeAt& scope);

}  // namespace core
