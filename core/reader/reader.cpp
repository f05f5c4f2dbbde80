#include "core/reader/reader.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/reader/builtin_types.hpp"
#include "core/reader/parser.hpp"

namespace core {
namespace {

/// The file names in the `import` and `__include` statements of a Slang module.
std::vector<IncludeEdge> imports_of(Tokens tokens) {
  std::vector<IncludeEdge> imports;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const bool starts_statement =
        at == 0 || tokens[at].starts_line || is_one_of(tokens[at - 1].text, {";", "__exported"});
    if (!starts_statement || !is_one_of(tokens[at].text, {"import", "__include"})) continue;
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
    imports.push_back({name, covering(first.range, tokens[at].range), first.range.file->path()});
  }
  return imports;
}

class ModuleReader {
 public:
  ModuleReader(Declarations& out, const IncludeLookup& lookup, TokenCache& cache)
      : out_(&out), lookup_(&lookup), cache_(&cache) {}

  void read(const FileRef& file, std::size_t depth) {
    seen_.insert(file->path());
    std::vector<Token> tokens = preprocess(file, out_->options(), *lookup_, *cache_, out_->sources);
    repair_braces(tokens);
    if (out_->options().language == Language::slang) {
      for (IncludeEdge& edge : imports_of(tokens)) import(std::move(edge), depth);
    }
    out_->modules.push_back({file, {out_->tokens.size(), out_->tokens.size() + tokens.size()}});
    out_->tokens.append_range(tokens);
  }

 private:
  /// A module that we cannot find may be built into Slang or precompiled, so Slang reports those.
  void import(IncludeEdge edge, std::size_t depth) {
    const IncludeLookup::Answer answer = lookup_->locate_module(edge.name, edge.includer);
    edge.path = answer.path;
    edge.is_guess = answer.is_guess;
    if (!answer.rivals.empty())
      out_->sources.problems.push_back(
          {ProblemKind::missing_include, edge.range, lookup_->explain(edge.name, answer)});
    out_->sources.includes.push_back(edge);
    if (seen_.contains(edge.path)) return;
    const Result<FileRef> file = lookup_->files().load(edge.path);
    if (file && depth < limits::include_depth) {
      read(*file, depth + 1);
    } else {
      out_->doubt = std::format("the module '{}' cannot be read", edge.name);
    }
  }

  Declarations* out_;
  const IncludeLookup* lookup_;
  TokenCache* cache_;
  std::set<std::string> seen_;
};

std::shared_ptr<Declarations> read_tokens(const FileRef& file, const ReadOptions& options,
                                          const IncludeLookup& lookup, TokenCache& cache) {
  auto declarations = std::make_shared<Declarations>();
  declarations->symbols.options = options;
  ModuleReader{*declarations, lookup, cache}.read(file, 0);
  return declarations;
}

}  // namespace

std::shared_ptr<const Declarations> read_shader(const FileRef& file, const ReadOptions& options,
                                                const IncludeLookup& lookup, TokenCache& cache) {
  std::shared_ptr<Declarations> out = read_tokens(file, options, lookup, cache);
  // Such a file compiles only with 16-bit types on, which also changes `half` and defines a macro.
  if (options.language == Language::hlsl && !options.conventions.native_16_bit.has_value() &&
      std::ranges::any_of(out->tokens, needs_native_16_bit, &Token::text)) {
    ReadOptions with_16_bit = options;
    with_16_bit.conventions.native_16_bit = true;
    out = read_tokens(file, with_16_bit, lookup, cache);
  }
  out->brackets = BracketPairs{out->tokens};

  std::vector<Problem>& problems = out->sources.problems;
  try {
    Parser parser{*out};
    for (const Module& module : out->modules) parser.parse(module.tokens);
  } catch (const LimitExceeded& limit) {
    if (!std::ranges::contains(problems, ProblemKind::compiler_failed, &Problem::kind)) {
      problems.push_back(
          {ProblemKind::compiler_failed, limit.range ? limit.range : SourceRange{file.get()}, limit.what()});
    }
  }
  if (!problems.empty()) out->doubt = problems.front().message;
  return out;
}

}  // namespace core
