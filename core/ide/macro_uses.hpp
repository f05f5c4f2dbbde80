#pragma once

#include <string_view>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// A place where a macro's name is written.
struct MacroUse {
  SourceRange name;
  SourceRange definition;  // the name in the `#define` that holds there
};

/// In directives too, but not in inactive branches. Macros that no file defines have none. Without a `name`,
/// those of every macro.
std::vector<MacroUse> macro_uses(const Declarations& declarations, std::string_view name = {});

}  // namespace core
