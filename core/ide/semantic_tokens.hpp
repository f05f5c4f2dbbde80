// What kind of thing each name is, for an editor to colour it by.
#pragma once

#include "core/sema/declarations.hpp"
#include "core/syntax/partial_file.hpp"

namespace core {

enum class NameRole : std::uint8_t {
  name_space,
  alias,
  structure,  // a block too
  interface,
  enumeration,
  type_parameter,
  parameter,
  variable,  // a block's member too, when it is named without the block
  member,
  enumerator,
  function,
  method,
  macro,
};

struct SemanticToken {
  SourceRange range;
  NameRole role = NameRole::variable;
  bool is_declaration = false;
  bool is_constant = false;
  bool is_static = false;
  bool is_builtin = false;
};

/// For the names in that part of `file`, in order. Keywords and types such as `float3` are left to the editor's
/// grammar, and so is a name that does not resolve.
std::vector<SemanticToken> semantic_tokens_in(const Declarations& source, const SourceFile& file,
                                              TextSpan span);

}  // namespace core
