// What the preprocessor did with each line, for the features that show text as it is written.
#pragma once

#include <functional>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

/// Lines from 1, both included.
struct LineSpan {
  std::uint32_t first = 1;
  std::uint32_t last = 1;

  auto operator<=>(const LineSpan&) const = default;
};

/// Up to the next token that starts a line. `rest` must not be empty.
Tokens first_line(Tokens rest);
/// `define` for a `#define` line. Empty for a line of code.
std::string_view directive_of(Tokens line);
/// Of a `#define` line, with the opening parenthesis. Empty when it has none.
Tokens macro_parameters_of(Tokens line);

/// `file` as it is written. Null when the shader does not read it.
const LexedFile* lexed_file(const Declarations& declarations, const SourceFile& file);
/// Its tokens, or none.
Tokens written_tokens(const Declarations& declarations, const SourceFile& file);
/// The name that is written at `offset`, or null.
const Token* written_name_at(const Declarations& declarations, const SourceFile& file, SourceOffset offset);

/// The branches of `file` that no inclusion of it took, in order. None is empty.
std::vector<const SkippedBranch*> never_taken(const Declarations& declarations, const SourceFile& file);

/// The lines of `file` between the directives of branches that were never taken, in order.
std::vector<LineSpan> inactive_lines(const Declarations& declarations, const SourceFile& file);

/// The `#include` or `import` whose name is at `offset`, if it leads to a file. Else null.
const IncludeEdge* include_at(const Declarations& declarations, const SourceFile& file, SourceOffset offset);

/// Gives each line of a module outside inactive branches, in the order in which it was read, until `visit`
/// returns false. A file that is included many times is gone through once.
void visit_lines(const Declarations& declarations, const Module& module,
                 const std::function<bool(Tokens)>& visit);

}  // namespace core
