#pragma once

#include "core/languages/hlsl/checker/item_check.hpp"

namespace core::hlsl {

/// Reports an expression that cannot be written to, and gives that report. Else null. `action` starts the
/// message, as "cannot assign to" does.
Mistake* check_writable(const ItemCheck& check, SyntaxNode target, std::string_view action);

/// What is left of `a.b[1].c` without its members and elements: `a`. It stops at an element of a resource.
SyntaxNode root_of(const ItemCheck& check, SyntaxNode expression);

}  // namespace core::hlsl
