// The outline: what a file declares outside its function bodies.
#pragma once

#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

enum class DefinitionKind : std::uint8_t {
  name_space,
  structure,
  interface,
  block,  // a cbuffer or a GLSL interface block, whose name is no type's
  enumeration,
  enumerator,
  alias,
  field,
  constant,
  variable,
  function,
  method,
  macro,
};

struct Definition {
  DefinitionKind kind = DefinitionKind::variable;
  std::string name;
  std::string scope;  // that it is named from: "", "Sky::" or "Sky::Cloud::"
  SourceRange name_range;
  SourceRange extent;  // it holds the name, and whatever is declared inside
  std::string detail;  // its type or its parameters
};

/// Those that are written in `file`, macros too, in order: each before the ones that it holds.
std::vector<Definition> outline_of(const Declarations& declarations, const SourceFile& file);

/// The same for a file by itself, without its includes. The ranges point into `copy`, which gets its text.
std::vector<Definition> outline_alone(const SourceFile& file, Language language, FileRef& copy);

}  // namespace core
