// What is said of a name: the comment at its declaration, or for a built-in our own line.
#pragma once

#include <string>

#include "core/sema/declarations.hpp"

namespace core {

struct Documentation {
  std::string text;  // plain, and never markup; it may have several lines
  std::string link;  // to a built-in's reference

  [[nodiscard]] bool empty() const { return text.empty() && link.empty(); }
  bool operator==(const Documentation&) const = default;
};

/// `symbols` is the shader's table or a Body's. A function shares its comment with its prototype.
Documentation documentation_of(const Declarations& source, const SymbolTable& symbols, SymbolId id);

/// By a key of BuiltinDocs, for what no symbol declares.
Documentation builtin_documentation(const Declarations& source, std::string_view key);

/// The comment after a declaration or a `#define` on its line, or just above it, without its markers. Empty
/// when there is none, or it is not about the code, as a licence or a line that is commented out.
std::string doc_comment(const Declarations& source, const SourceRange& declaration);

}  // namespace core
