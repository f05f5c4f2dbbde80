#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/sema/read_options.hpp"
#include "core/source/include_lookup.hpp"
#include "core/syntax/sources.hpp"

namespace core {

struct ReadContext {
  const ReadOptions* options = nullptr;
  const IncludeLookup* lookup = nullptr;
  TokenCache* cache = nullptr;
};

/// The tokens of `file` after directives and macros. Past a limit, those read so far and a Problem.
/// The preamble goes before a shader, and not before the modules that it imports.
std::vector<Token> preprocess(const FileRef& file, bool with_preamble, const ReadContext& context,
                              Sources& sources);

/// The preprocessor, stopped before the first line of code in one file, or at its end.
struct Checkpoint;

struct Head {
  std::vector<Token> tokens;
  std::shared_ptr<const Checkpoint> checkpoint;  // null when it never stopped
};

/// As `preprocess`, up to the first line of code in `edited`, which is `file` or one of its includes.
Head preprocess_head(const FileRef& file, const std::string& edited, const ReadContext& context,
                     Sources& sources);
/// Whether this version of the edited file would have led to the same checkpoint.
bool leads_to(const LexedFile& edited, const Checkpoint& checkpoint);
/// The tokens after the head. `sources` is a copy of those that the head gave.
std::vector<Token> preprocess_rest(const Checkpoint& checkpoint, const LexedRef& edited,
                                   const ReadContext& context, Sources& sources);

}  // namespace core
