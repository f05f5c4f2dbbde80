#include "core/syntax/sources.hpp"

#include "core/base/path.hpp"
#include "core/base/text.hpp"

namespace core {

std::optional<Path> IncludeEdge::guessed_folder() const {
  const std::string ending = "/" + lowercase(with_forward_slashes(name));
  const std::string& text = path.text();
  if (!is_guess || !lowercase(text).ends_with(ending)) return std::nullopt;
  return Path::verbatim(text.substr(0, text.size() - ending.size()));
}

TextArena& Sources::new_arena() {
  const auto arena = std::make_shared<TextArena>();
  other_texts.push_back(arena);
  return *arena;
}

void Sources::append(const Sources& other) {
  for (const LexedRef& file : other.files) add_unique(files, file);
  includes.append_range(other.includes);
  skipped.append_range(other.skipped);
  problems.append_range(other.problems);
  if (!include_cycle) include_cycle = other.include_cycle;
  other_texts.append_range(other.other_texts);
}

void Sources::move_ranges(const LexedRef& from, const LexedRef& to) {
  const auto move = [&](SourceRange& range) {
    if (range.file == from->file.get()) range.file = to->file.get();
  };
  std::ranges::replace(files, from, to);
  for (IncludeEdge& edge : includes) move(edge.range);
  for (SkippedBranch& branch : skipped) {
    if (branch.directive.file == from->file.get())
      branch.tokens =
          Tokens{to->tokens}.subspan(branch.tokens.data() - from->tokens.data(), branch.tokens.size());
    move(branch.directive);
  }
  for (MacroDirective& macro : macros) move(macro.name);
  for (Problem& problem : problems) move(problem.range);
  if (directive_error) move(directive_error->range);
  move(include_cycle);
  move(feature_test);
  // The macros that it defined are spelled there.
  other_texts.push_back(from);
}

}  // namespace core
