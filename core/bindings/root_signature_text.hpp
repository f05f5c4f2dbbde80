#pragma once

#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// A word, a number or a punctuation mark of a root signature.
struct RootWord {
  std::string text;  // empty for the end
  SourceRange range;
};

/// The words of adjacent string literals or bare tokens, and then one for their end. A word is placed where it
/// is spelled, which is often a macro's definition; one that is spelled in no file is placed at `fallback`.
std::vector<RootWord> root_words(Tokens strings, const Declarations& source, const SourceRange& fallback);

}  // namespace core
