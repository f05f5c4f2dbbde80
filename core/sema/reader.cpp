#include "core/sema/reader.hpp"

#include <algorithm>

#include "core/sema/builtin_types.hpp"
#include "core/sema/imports.hpp"
#include "core/sema/parser.hpp"

namespace core {
namespace {

/// Parses the tokens that have been added since the last call.
void parse_new_tokens(Declarations& out, const SourceFile& main) {
  const TokenIndex first = out.brackets.size();
  out.brackets.extend(out.tokens);
  std::vector<Problem>& problems = out.sources.problems;
  try {
    Parser parser{out};
    for (const Module& module : out.modules)
      parser.parse({std::max(module.tokens.begin, first), module.tokens.end});
  } catch (const LimitExceeded& limit) {
    if (!std::ranges::contains(problems, ProblemKind::compiler_failed, &Problem::kind))
      problems.push_back(
          {ProblemKind::compiler_failed, limit.range ? limit.range : SourceRange{&main}, limit.what()});
  }
}

/// Such a file compiles only with 16-bit types on, which also changes `half` and defines a macro.
bool needs_16_bit_types(Tokens tokens, const ReadOptions& options) {
  return options.language == Language::hlsl && !options.conventions.native_16_bit.has_value() &&
         std::ranges::any_of(tokens, needs_native_16_bit, &Token::text);
}

/// Whether what follows can be parsed apart. It cannot after an `#include` in the middle of a declaration.
bool ends_between_declarations(const Declarations& head) {
  const TokenIndex end = head.tokens.size();
  if (end > 0 && !head.tokens.back().is(";") && !head.tokens.back().is("}")) return false;
  for (TokenIndex at = 0; at < end; ++at) {
    const std::string_view text = head.tokens[at].text;
    if (text.size() == 1 && std::string_view{"{}()[]"}.contains(text) && !head.brackets.partner(at))
      return false;
  }
  return !std::ranges::contains(head.missing_semicolons, end) &&
         !std::ranges::contains(head.unfinished, end, &TokenRange::end) &&
         !std::ranges::contains(head.sources.problems, ProblemKind::compiler_failed, &Problem::kind);
}

/// A copy with room for `more` tokens, since copying those of the includes is the dearest part of an edit.
Declarations continued(const std::shared_ptr<const Snapshot>& snapshot, std::size_t more) {
  constexpr std::size_t room_for_repairs = 16;
  Declarations out;
  out.tokens.reserve(snapshot->declarations.tokens.size() + more + room_for_repairs);
  out = snapshot->declarations;
  out.snapshot = snapshot;
  return out;
}

class ShaderReader {
 public:
  ShaderReader(FileRef file, const ReadContext& context, Snapshots* snapshots)
      : file_(std::move(file)), context_(context), snapshots_(snapshots) {}

  /// Null when it must be read again with 16-bit types on.
  std::shared_ptr<const Declarations> run() {
    if (context_.options->language == Language::slang) return read_module();
    const std::shared_ptr<const Snapshot> head = snapshots_ != nullptr ? current_head() : nullptr;
    if (!head || !head->checkpoint || !head->ends_between_declarations) {
      Declarations out = empty();
      std::vector<Token> tokens = preprocess(file_, true, context_, out.sources);
      return finish(std::move(out), std::move(tokens));
    }
    if (head->needs_16_bit_types) return nullptr;
    Sources sources = head->declarations.sources;
    std::vector<Token> tokens = preprocess_rest(*head->checkpoint, edited(), context_, sources);
    Declarations out = continued(head, tokens.size());
    out.sources = std::move(sources);
    out.modules.clear();
    return finish(std::move(out), std::move(tokens));
  }

 private:
  [[nodiscard]] Declarations empty() const { return {.symbols = {.options = *context_.options}}; }
  [[nodiscard]] LexedRef edited() const {
    return context_.cache->tokens_of(context_.lookup->files().load(snapshots_->edited()).value());
  }

  std::shared_ptr<const Snapshot> current_head() {
    std::shared_ptr<const Snapshot>& kept = snapshots_->of(file_->path(), context_);
    if (kept && (!kept->checkpoint || leads_to(*edited(), *kept->checkpoint))) return kept;

    const auto snapshot = std::make_shared<Snapshot>(empty());
    Declarations& out = snapshot->declarations;
    Head head = preprocess_head(file_, snapshots_->edited(), context_, out.sources);
    snapshot->checkpoint = std::move(head.checkpoint);
    if (!snapshot->checkpoint) return kept = snapshot;
    out.tokens = std::move(head.tokens);
    snapshot->needs_16_bit_types = needs_16_bit_types(out.tokens, *context_.options);
    out.modules.push_back({file_, {0, out.tokens.size()}});
    // The parser relies on braces that balance.
    if (braces_balance(out.tokens)) {
      parse_new_tokens(out, *file_);
      snapshot->ends_between_declarations = ends_between_declarations(out);
    }
    return kept = snapshot;
  }

  std::shared_ptr<const Declarations> read_module() {
    Sources own;
    std::vector<Token> tokens = preprocess(file_, true, context_, own);
    const std::vector<IncludeEdge> imports = find_imports(tokens, *context_.lookup, own);
    const auto parsed_imports = [&] {
      Declarations out = read_imports(imports, file_->path(), context_);
      parse_new_tokens(out, *file_);
      return out;
    };
    Declarations out;
    if (snapshots_ == nullptr) {
      out = parsed_imports();
    } else {
      std::vector<std::string> names;
      for (const IncludeEdge& edge : imports) names.append_range(std::array{edge.name, edge.path.text()});
      std::shared_ptr<const Snapshot>& kept = snapshots_->of(file_->path(), context_);
      if (!kept || kept->imports != names)
        kept =
            std::make_shared<Snapshot>(Snapshot{.declarations = parsed_imports(), .imports = std::move(names)});
      out = continued(kept, tokens.size());
    }
    own.append(out.sources);
    out.sources = std::move(own);
    out.imports = imports;
    return finish(std::move(out), std::move(tokens));
  }

  /// `tokens` are those of the main module that `out` lacks.
  [[nodiscard]] std::shared_ptr<const Declarations> finish(Declarations out, std::vector<Token> tokens) const {
    if (needs_16_bit_types(tokens, *context_.options)) return nullptr;
    repair_braces(tokens);
    const TokenIndex begin = out.modules.empty() ? 0 : out.modules.back().tokens.end;
    out.tokens.append_range(tokens);
    out.modules.push_back({file_, {begin, out.tokens.size()}});
    parse_new_tokens(out, *file_);
    if (!out.sources.problems.empty()) out.doubt = out.sources.problems.front().message;
    return std::make_shared<Declarations>(std::move(out));
  }

  FileRef file_;
  ReadContext context_;
  Snapshots* snapshots_;
};

}  // namespace

std::shared_ptr<const Declarations> read_shader(const FileRef& file, const ReadOptions& options,
                                                const IncludeLookup& lookup, TokenCache& cache,
                                                Snapshots* snapshots) {
  if (auto declarations = ShaderReader{file, {&options, &lookup, &cache}, snapshots}.run()) return declarations;
  ReadOptions with_16_bit = options;
  with_16_bit.conventions.native_16_bit = true;
  return ShaderReader{file, {&with_16_bit, &lookup, &cache}, snapshots}.run();
}

}  // namespace core
