// What reading a shader touched.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/finding.hpp"
#include "core/source/include_lookup.hpp"
#include "core/syntax/budget.hpp"
#include "core/syntax/lexer.hpp"

namespace core {

/// An `#include` or `import`, and the file that it led to.
struct IncludeEdge {
  std::string name;
  SourceRange range;
  Path includer;
  Path path;  // empty when nothing was found
  bool is_guess = false;
  bool is_import = false;
  IncludeContext context;

  /// The include path that would lead to a guessed file, if one would.
  [[nodiscard]] std::optional<Path> guessed_folder() const;
};

/// A branch of an `#if` that was reached and not taken.
struct SkippedBranch {
  SourceRange directive;
  Tokens tokens;
};

/// A `#define` or an `#undef` that was carried out.
struct MacroDirective {
  SourceRange name;
  std::uint32_t includes_before = 0;  // how many of the `includes` had been met
  bool defines = true;
};

/// It, and any copy of it, keeps alive the text that tokens point into.
struct Sources {
  std::vector<LexedRef> files;  // the main file first
  std::vector<IncludeEdge> includes;
  std::vector<SkippedBranch> skipped;
  std::vector<MacroDirective> macros;  // in order; not those of imported modules, which keep theirs
  std::vector<Problem> problems;       // missing includes and passed limits; the compiler reports the rest
  std::optional<Problem>
      directive_error;                // the first, by the rules of C, for a language with no compiler of ours
  SourceRange include_cycle;          // the first `#include` of a file that was still being read
  SourceRange feature_test;           // the first `__has_include`, or one of its kin, in a condition
  bool depends_on_stage = false;      // the macro for the stage was expanded
  std::vector<Token> root_signature;  // what the macro that the options name expands to at the end
  TokenBudget budget;
  std::vector<std::shared_ptr<const void>> other_texts;

  TextArena& new_arena();
  void append(const Sources& other);
  /// Moves every range from one version of a file to another, which is the same as far as it was read.
  void move_ranges(const LexedRef& from, const LexedRef& to);
};

}  // namespace core
