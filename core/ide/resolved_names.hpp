// From places in a file to the checked code that is written there.
#pragma once

#include "core/sema/body.hpp"
#include "core/syntax/partial_file.hpp"

namespace core {

/// A name in an item.
struct ResolvedName {
  const Body* body = nullptr;
  TokenIndex token = 0;
  const Reference* reference = nullptr;  // null for a keyword or a label

  /// Null unless it means exactly one.
  [[nodiscard]] const Symbol* symbol() const;
};

/// Where the parser met a token of a file: nowhere if it names a macro or is in a directive or an inactive
/// branch, and in several places if it is in a macro's argument.
std::vector<TokenIndex> places_in_code(const Declarations& source, const Token& written);

/// What the name at `offset` is in each of those places.
std::vector<ResolvedName> resolve_name_at(const Declarations& source, const SourceFile& file,
                                          SourceOffset offset);

/// Of the items that reach into that part of `file`.
std::vector<const Body*> bodies_in(const Declarations& source, const SourceFile& file, TextSpan span);

}  // namespace core
