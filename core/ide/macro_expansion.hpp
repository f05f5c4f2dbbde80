// What a macro becomes where it is written.
#pragma once

#include <optional>
#include <string>

#include "core/sema/declarations.hpp"

namespace core {

struct MacroExpansion {
  SourceRange name;
  SourceRange definition;  // its whole `#define`; empty for one of the compiler's or the settings'
  /// What this invocation becomes. Empty where the macro is only named, as in `#define` and `#ifdef`.
  std::optional<std::string> text;
};

/// Empty when there is no macro's name at `offset`.
std::optional<MacroExpansion> expand_macro_at(const Declarations& declarations, const SourceFile& file,
                                              SourceOffset offset);

}  // namespace core
