// The declarations that share their name with one, and not by chance.
#pragma once

#include <vector>

#include "core/ide/rename/usage.hpp"

namespace core::renaming {

struct Namesakes {
  /// Those in its scope, such as overloads and prototypes, and the members of its type's bases. Where there are
  /// interfaces, also those of any type that has its type as a base, and of that one's other bases.
  std::vector<const Symbol*> symbols;
  /// A type among those that may have it or ask for it, and whose members we do not all know. Else null.
  SyntaxNode unknown_type;
};

Namesakes namesakes_of(const Declarations& source, const Usage& declaration);

}  // namespace core::renaming
