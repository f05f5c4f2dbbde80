#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// A place where a macro's name is written.
struct MacroUse {
  SourceRange name;
  SourceRange definition;  // the name in the `#define` that holds there
};

/// In directives too, but not in inactive branches. Macros that no file defines have none.
std::vector<MacroUse> macro_uses(const Declarations& declarations, std::string_view name);
/// Those of any macro that are written in `file`.
std::vector<MacroUse> macro_uses_in(const Declarations& declarations, const SourceFile& file);

struct MacroExpansion {
  SourceRange name;
  SourceRange definition;  // its whole `#define`; empty for one of the compiler's or the settings'
  /// What this invocation becomes. Empty where the macro is only named, as in `#define` and `#ifdef`.
  std::optional<std::string> text;
};

/// Empty when there is no macro's name at `offset`.
std::optional<MacroExpansion> expand_macro_at(const Declarations& declarations, const SourceFile& file,
                                              SourceOffset offset);

/// The name that is written at `offset`, or null.
const Token* written_name_at(const Declarations& declarations, const SourceFile& file, SourceOffset offset);

}  // namespace core
