// Where control can go, as Clang's graph of a function has it. That graph drops a branch whose condition is a
// constant, so a path counts only when each condition on it is sure to be none.
#pragma once

#include "core/languages/hlsl/checker/item_check.hpp"

namespace core::hlsl {

/// Whether an expression is sure to be no constant.
bool varies(const ItemCheck& check, SyntaxNode expression);

/// Whether some path is sure to lead from the start of a statement to its end.
bool can_complete(const ItemCheck& check, SyntaxNode statement);

/// Whether some path is sure to lead from the start of the function to a node of its body.
bool is_reachable(const ItemCheck& check, SyntaxNode node);

}  // namespace core::hlsl
