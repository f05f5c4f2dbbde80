#include "core/sema/imports.hpp"

#include <set>

#include "core/base/text.hpp"

namespace core {
namespace {

std::vector<IncludeEdge> statements_in(Tokens tokens) {
  std::vector<IncludeEdge> imports;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const bool starts_statement =
        at == 0 || tokens[at].starts_line || is_one_of(tokens[at - 1].text, {";", "__exported"});
    if (!starts_statement || !is_one_of(tokens[at].text, {"import", "__include"})) continue;
    const bool is_import = tokens[at].is("import");
    const Token& first = tokens[++at];
    std::string name{first.text};
    if (first.kind == TokenKind::string) {
      std::erase(name, '"');
    } else if (!first.is_name()) {
      continue;
    }
    for (; at + 2 < tokens.size() && tokens[at + 1].is(".") && tokens[at + 2].is_name(); at += 2) {
      name += "/" + std::string{tokens[at + 2].text};
    }
    if (!name.ends_with(".slang")) name += ".slang";
    imports.push_back({.name = name,
                       .range = covering(first.range, tokens[at].range),
                       .includer = first.range.file->path(),
                       .is_import = is_import});
  }
  return imports;
}

class ModuleReader {
 public:
  ModuleReader(const Path& importer, const ReadContext& context) : context_(&context), seen_{importer} {}

  Declarations run(const std::vector<IncludeEdge>& imports) {
    out_.read_options = *context_->options;
    for (const IncludeEdge& edge : imports) read(edge, 0);
    return std::move(out_);
  }

 private:
  /// A module that we cannot find may be built into Slang or precompiled, so Slang reports those.
  void read(const IncludeEdge& edge, std::size_t depth) {
    if (seen_.contains(edge.path)) return;
    const Result<FileRef> file = context_->lookup->files().load(edge.path);
    if (!file || depth >= limits::include_depth) {
      out_.doubt =
          fmt::format("the module '{}' cannot be read: check its name and \"includePaths\"", edge.name);
      return;
    }
    seen_.insert(edge.path);
    std::vector<Token> tokens = preprocess(*file, false, *context_, out_.sources);
    repair_braces(tokens);
    for (const IncludeEdge& inner : find_imports(tokens, *context_->lookup, out_.sources))
      read(inner, depth + 1);
    out_.modules.push_back({*file, {out_.tokens.size(), out_.tokens.size() + tokens.size()}});
    out_.tokens.append_range(tokens);
  }

  const ReadContext* context_;
  Declarations out_;
  PathSet seen_;
};

}  // namespace

std::vector<IncludeEdge> find_imports(Tokens tokens, const IncludeLookup& lookup, Sources& sources) {
  std::vector<IncludeEdge> imports = statements_in(tokens);
  for (IncludeEdge& edge : imports) {
    const IncludeLookup::Answer answer = lookup.locate_module(edge.name, edge.includer);
    edge.path = answer.path;
    edge.is_guess = answer.is_guess;
    if (!answer.rivals.empty())
      sources.problems.push_back({ProblemKind::missing_include, edge.range, lookup.explain(edge.name, answer)});
  }
  sources.includes.append_range(imports);
  return imports;
}

Declarations read_imports(const std::vector<IncludeEdge>& imports, const Path& importer,
                          const ReadContext& context) {
  return ModuleReader{importer, context}.run(imports);
}

}  // namespace core
