#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/model/finding.hpp"
#include "core/project/include_lookup.hpp"
#include "core/reader/budget.hpp"
#include "core/reader/lexer.hpp"
#include "core/reader/read_options.hpp"

namespace core {

/// An `#include` or `import`, and the file that it led to.
struct IncludeEdge {
  std::string name;
  SourceRange range;
  std::string includer;
  std::string path;  // empty when nothing was found
  bool is_guess = false;

  /// The include path that would lead to a guessed file, if one would.
  [[nodiscard]] std::optional<std::string> guessed_folder() const;
};

/// A branch of an `#if` that was reached and not taken.
struct SkippedBranch {
  SourceRange directive;
  Tokens tokens;
};

/// What reading a shader touched. It owns the text that tokens point into.
struct Sources {
  std::vector<std::shared_ptr<const LexedFile>> files;  // the main file first
  std::vector<IncludeEdge> includes;
  std::vector<SkippedBranch> skipped;
  std::vector<Problem> problems;  // missing includes and passed limits; the compiler reports the rest
  SourceRange include_cycle;      // the first `#include` of a file that was still being read
  TextArena arena;
  TokenBudget budget;
};

/// The tokens of `file` after directives and macros. Past a limit, those read so far and a Problem.
/// The preamble goes before the first file that `sources` gets, and not before the modules that it imports.
std::vector<Token> preprocess(const FileRef& file, const ReadOptions& options, const IncludeLookup& lookup,
                              TokenCache& cache, Sources& sources);

}  // namespace core
