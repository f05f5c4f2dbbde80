// Editing the members of a struct so that its comments, indentation and line endings stay as they are.
#pragma once

#include <string>

#include "core/fixes/fix.hpp"
#include "core/syntax/token.hpp"

namespace core {

/// An error if a member comes from a macro, or is written in a way that cannot be taken apart.
Result<void> check_editable(const Field& field);

/// Of a member that can be edited.
bool has_initializer(const Field& field);

/// The first of a file's `tokens` that starts at or after `offset`.
const Token* token_from(Tokens tokens, SourceOffset offset);

/// The line ending and indentation for a declaration after that of `field`; a space if it shares its line.
std::string separator_near(const Field& field);

/// Where the comment after `offset` on its line ends, or `offset` if there is none or code follows it.
SourceOffset end_of_trailing_comment(const SourceFile& file, SourceOffset offset);

/// Puts whole declarations after `field`. `float a, b;` is split where need be.
TextEdit insert_after(const Field& field, const std::string& declarations);

}  // namespace core
