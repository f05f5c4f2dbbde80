#include "core/sema/directives.hpp"

#include <algorithm>
#include <ranges>
#include <set>

namespace core {
namespace {

Tokens tokens_at(const Sources& sources, std::string_view path) {
  const auto found = std::ranges::find_if(sources.files, [path](const std::shared_ptr<const LexedFile>& lexed) {
    return lexed->file->path() == path;
  });
  return found == sources.files.end() ? Tokens{} : Tokens{(*found)->tokens};
}

/// `#ifndef X` or `#if !defined(X)`, then `#define X`.
bool is_guard(const SkippedBranch& branch) {
  const Tokens line = first_line(branch.tokens);
  return directive_of(line) == "define" && line.size() > 2 && branch.directive.text().contains(line[2].text);
}

/// Whether another inclusion of its file took a branch that this one skipped.
bool was_also_taken(const Declarations& declarations, const SkippedBranch& branch) {
  const SourceRange inside = covering(branch.tokens.front().range, branch.tokens.back().range);
  return is_guard(branch) || std::ranges::any_of(declarations.tokens, [&inside](const Token& token) {
           return token.range.file != nullptr && inside.contains(*token.range.file, token.range.begin);
         });
}

class LineWalk {
 public:
  LineWalk(const Declarations& declarations, const std::function<bool(Tokens)>& visit)
      : declarations_(&declarations), visit_(&visit) {}

  /// False once the visitor has had enough.
  bool enter(const Path& path) {
    Tokens rest = tokens_at(declarations_->sources, path);
    if (rest.empty() || !entered_.insert(path).second) return true;
    const std::vector<const SkippedBranch*> skipped = never_taken(*declarations_, *rest.front().range.file);
    for (auto next_skipped = skipped.begin(); !rest.empty();) {
      const Tokens line = first_line(rest);
      rest = rest.subspan(line.size());
      if (!(*visit_)(line)) return false;
      if (directive_of(line) == "include" && line.size() > 2) {
        const IncludeEdge* edge = include_at(*declarations_, *line[2].range.file, line[2].range.begin);
        if (edge != nullptr && !enter(edge->path)) return false;
      }
      while (next_skipped != skipped.end() && (*next_skipped)->directive.begin < line.front().range.begin)
        ++next_skipped;
      if (next_skipped != skipped.end() && (*next_skipped)->directive.begin == line.front().range.begin)
        rest = rest.subspan((*next_skipped)->tokens.size());
    }
    return true;
  }

 private:
  const Declarations* declarations_;
  const std::function<bool(Tokens)>* visit_;
  std::set<std::string> entered_;
};

}  // namespace

Tokens first_line(Tokens rest) {
  return {rest.begin(), std::ranges::find_if(rest.subspan(1), &Token::starts_line)};
}

std::string_view directive_of(Tokens line) {
  return line.size() > 1 && line.front().is("#") ? line[1].text : std::string_view{};
}

Tokens written_tokens(const Declarations& declarations, const SourceFile& file) {
  return tokens_at(declarations.sources, file.path());
}

std::vector<const SkippedBranch*> never_taken(const Declarations& declarations, const SourceFile& file) {
  const Sources& sources = declarations.sources;
  const bool is_reread = std::ranges::count(sources.includes, file.path(), &IncludeEdge::path) >
                         (&file == declarations.main_file().get() ? 0 : 1);
  std::set<SourceOffset> seen;
  std::vector<const SkippedBranch*> branches;
  for (const SkippedBranch& branch : sources.skipped) {
    if (branch.directive.file != &file || branch.tokens.empty() || !seen.insert(branch.directive.begin).second)
      continue;
    if (!is_reread || !was_also_taken(declarations, branch)) branches.push_back(&branch);
  }
  std::ranges::sort(branches, {}, [](const SkippedBranch* branch) { return branch->directive.begin; });
  return branches;
}

std::vector<LineSpan> inactive_lines(const Declarations& declarations, const SourceFile& file) {
  const Tokens all = written_tokens(declarations, file);
  std::vector<LineSpan> spans;
  for (const SkippedBranch* branch : never_taken(declarations, file)) {
    const auto closer = std::ranges::upper_bound(all, branch->tokens.back().range.begin, {},
                                                 [](const Token& token) { return token.range.begin; });
    if (closer != all.end())
      spans.push_back({file.line_of(branch->directive.end) + 1, file.line_of(closer->range.begin) - 1});
  }
  return spans;
}

const IncludeEdge* include_at(const Declarations& declarations, const SourceFile& file, SourceOffset offset) {
  for (const IncludeEdge& edge : declarations.sources.includes) {
    if (edge.range.contains(file, offset) && !edge.path.empty()) return &edge;
  }
  return nullptr;
}

void visit_lines(const Declarations& declarations, const Module& module,
                 const std::function<bool(Tokens)>& visit) {
  LineWalk walk{declarations, visit};
  if (module.file == declarations.main_file()) {
    for (const Path& path : declarations.options().preamble) {
      if (!walk.enter(path)) return;
    }
  }
  walk.enter(module.file->path());
}

}  // namespace core
