// What one name means in one build of a shader, as far as a rename cares.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/body.hpp"

namespace core::renaming {

enum class Sense : std::uint8_t {
  unknown,
  declared,  // by the shader
  builtin,
  label,  // a keyword, a semantic, an attribute or a module: a word that is not looked up
};

struct Usage {
  Sense sense = Sense::unknown;
  /// The names in the declarations that it may mean. Unlike a SymbolId, they hold in another reading of the
  /// same tokens.
  std::vector<TokenIndex> declarations;
  const Body* body = nullptr;
  SymbolId declares = SymbolId::none;  // in `body`

  [[nodiscard]] bool means_the_same_as(const Usage& other) const {
    return sense == other.sense && declarations == other.declarations;
  }
};

/// The token must have a `name_at`.
Usage usage_at(const Declarations& source, TokenIndex token);

TokenIndex name_index_of(const Symbol& symbol);

/// The function, the template or the local type outside which it cannot be named. Null for any other.
SyntaxNode extent_of(const Usage& declaration);

/// Why the language does not let a declaration take another name, or empty.
std::string why_name_is_fixed(const Declarations& source, const Usage& declaration);

/// A type, a function or a variable of the language.
bool is_builtin_name(std::string_view name, const ReadOptions& options);
/// A swizzle, or a member of any built-in type.
bool may_be_builtin_member(std::string_view name, const Dialect& dialect);

}  // namespace core::renaming
