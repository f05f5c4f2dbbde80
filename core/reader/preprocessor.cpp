#include "core/reader/preprocessor.hpp"

#include <algorithm>
#include <deque>
#include <ranges>
#include <set>

#include "core/base/text.hpp"
#include "core/reader/evaluate.hpp"
#include "core/reader/macros.hpp"
#include "core/reader/predefined_macros.hpp"

namespace core {
namespace {

struct Conditional {
  bool active = false;
  bool decided = false;  // no later branch can be taken
  bool is_reached = false;
  bool is_doubtful = false;  // it, or one around it, may have gone the other way
  Tokens directive;          // the line that began this branch
  bool is_fallback = false;  // the branch is taken for want of a macro
};

/// The name in `"name"` or `<name>`.
std::optional<std::string> header_name(Tokens tokens) {
  if (tokens.empty()) return std::nullopt;
  const std::string_view first = tokens.front().text;
  if (first.size() >= 2 && first.starts_with('"') && first.ends_with('"')) {
    return std::string{first.substr(1, first.size() - 2)};
  }
  const auto close = std::ranges::find(tokens, ">", &Token::text);
  if (first != "<" || close == tokens.end()) return std::nullopt;
  return spell({tokens.begin() + 1, close});
}

/// `#ifndef X`, then `#define X`.
bool defines_next(Tokens line, Tokens following) {
  return line.size() == 3 && line[1].is("ifndef") && following.size() > 3 && following[1].is("define") &&
         following[2].is(line[2].text);
}

/// With no value, no other file defines that macro.
bool is_include_guard(Tokens line, Tokens following) {
  return defines_next(line, following) && following[3].starts_line;
}

Token truth_token(bool value) { return {.text = value ? "1" : "0", .kind = TokenKind::number}; }

class Preprocessor {
 public:
  Preprocessor(const ReadOptions& options, const IncludeLookup& lookup, TokenCache& cache, Sources& sources)
      : options_(&options),
        lookup_(&lookup),
        cache_(&cache),
        sources_(&sources),
        macros_(sources.arena, sources.budget) {}

  std::vector<Token> run(const FileRef& file) {
    try {
      predefine(macros_, *options_, cache_->tokens_of(file)->tokens);
      const bool is_main = sources_->files.empty();
      add_unique(sources_->files, cache_->tokens_of(file));
      if (is_main) read_preamble(*file);
      read_file(file);
    } catch (const LimitExceeded& limit) {
      const SourceRange where = limit.range ? limit.range : SourceRange{file.get()};
      sources_->problems.push_back({ProblemKind::compiler_failed, where, limit.what()});
      output_.push_back({.text = ";", .range = where, .kind = TokenKind::punctuation, .follows_doubt = true});
    }
    return std::move(output_);
  }

 private:
  void read_preamble(const SourceFile& main) {
    for (const std::string& path : options_->preamble) {
      if (path == main.path()) return;
      const Result<FileRef> file = lookup_->files().load(path);
      sources_->includes.push_back({path, {&main}, main.path(), file ? path : ""});
      if (file) read_file(*file);
      if (!file)
        lose_include(
            {ProblemKind::missing_include, {&main}, "the preamble is missing: " + file.error().message});
    }
  }

  /// A header that C++ shares often hides its own includes behind a macro that only the shader build defines.
  void lose_include(Problem problem) {
    doubt_ = lacks_include_ = true;
    auto open = conditionals_ | std::views::join;
    const auto fallback = std::ranges::find_if(open, &Conditional::is_fallback);
    if (fallback != open.end() && problem.kind == ProblemKind::missing_include) {
      const Tokens directive = fallback->directive;
      if (std::exchange(blamed_, directive.data()) == directive.data()) return;
      const SourceRange& place = directive.front().range;
      problem.message +=
          std::format(R"(. Or, if your build skips the branch `{}` at {}:{}, add its macro to "defines")",
                      spell(directive), file_name_of(place.file->path()), place.file->line_of(place.begin));
    }
    sources_->problems.push_back(std::move(problem));
  }

  void read_file(const FileRef& file) {
    const std::shared_ptr<const LexedFile> lexed = cache_->tokens_of(file);
    add_unique(sources_->files, lexed);
    open_files_.push_back(file.get());
    const std::int64_t outer_shift = macros_.line_shift();
    const bool outer_doubt = in_doubtful_branch_;
    macros_.set_line_shift(0);

    std::vector<Conditional>& conditionals = conditionals_.emplace_back();
    for (Tokens rest = lexed->tokens; !rest.empty();) {
      const auto next_line = std::ranges::find_if(rest.subspan(1), &Token::starts_line);
      const Tokens line{rest.begin(), next_line};
      rest = rest.subspan(line.size());
      const bool active = conditionals.empty() || conditionals.back().active;
      in_doubtful_branch_ = outer_doubt || (!conditionals.empty() && conditionals.back().is_doubtful);
      // Skipping a line is cheap, and guarded headers are skipped many times over.
      sources_->budget.spend(active ? line.size() : 1, line.front().range);
      if (!line.front().is("#")) {
        if (active) add_text(line);
      } else if (line.size() > 1 && !read_conditional(line, rest, conditionals)) {
        if (active) read_directive(line[1], line.subspan(2));
        if (in_doubtful_branch_ && line.size() > 2 && is_one_of(line[1].text, {"define", "undef"}))
          macros_.doubt(line[2].text);
      }
    }
    flush_text();
    macros_.set_line_shift(outer_shift);
    in_doubtful_branch_ = outer_doubt;
    conditionals_.pop_back();
    open_files_.pop_back();
  }

  /// Text waits here, so that the arguments of a macro can run over lines and conditionals.
  void add_text(Tokens line) {
    for (Token token : line) {
      token.packing = packing_;
      token.follows_doubt = std::exchange(doubt_, false) || in_doubtful_branch_;
      text_.push_back(token);
    }
  }

  void flush_text() {
    macros_.expand(text_, output_);
    text_.clear();
  }

  bool read_conditional(Tokens line, Tokens following, std::vector<Conditional>& open) {
    const std::string_view directive = line[1].text;
    const bool opens = is_one_of(directive, {"if", "ifdef", "ifndef"});
    if (!opens && !is_one_of(directive, {"elif", "elifdef", "elifndef", "else", "endif"})) return false;
    if (opens) {
      const bool is_reached = open.empty() || open.back().active;
      open.push_back({.decided = !is_reached, .is_reached = is_reached, .is_doubtful = in_doubtful_branch_});
    }
    if (open.empty()) return true;

    Conditional& current = open.back();
    if (!opens && current.is_reached && !current.active) {
      sources_->skipped.push_back({covering(current.directive.front().range, current.directive.back().range),
                                   {current.directive.end(), line.begin()}});
    }
    if (directive == "endif") {
      open.pop_back();
      return true;
    }
    const bool doubted_before = std::exchange(doubt_, false);
    current.active =
        !current.decided && (directive == "else" || holds(directive.substr(opens ? 2 : 4), line.subspan(2)));
    current.decided |= current.active;
    current.directive = line;
    current.is_fallback = (directive == "ifndef" && !defines_next(line, following)) || directive == "else" ||
                          (line.size() > 2 && line[2].is("!"));
    if (is_include_guard(line, following)) doubt_ = false;
    current.is_doubtful |= doubt_;
    doubt_ |= doubted_before;
    return true;
  }

  /// `test` is "", "def" or "ndef".
  bool holds(std::string_view test, Tokens condition) {
    if (!test.empty()) {
      doubt_ |= condition.empty();
      return !condition.empty() && is_defined(condition.front().text) == (test == "def");
    }
    std::vector<Token> expanded;
    macros_.expand(answer_queries(condition), expanded);
    const auto zero_for_any_name = [this](const std::string&) {
      doubt_ |= lacks_include_;
      return Constant{{Number{}}};
    };
    const ConstantScope scope{.value = zero_for_any_name, .wide_literals = true};
    const std::optional<Number> value = evaluate(answer_queries(expanded), scope).and_then(&Constant::scalar);
    doubt_ |= !value || std::ranges::any_of(expanded, &Token::follows_doubt);
    return value && value->is_true();
  }

  bool is_defined(std::string_view name) {
    const bool defined = macros_.is_defined(name);
    // A file that could not be found might have defined it.
    doubt_ |= defined ? macros_.is_doubtful(name) : lacks_include_;
    return defined;
  }

  /// Replaces `defined X` and `__has_include(X)` with 0 or 1.
  std::vector<Token> answer_queries(Tokens condition) {
    std::vector<Token> answered;
    for (std::size_t at = 0; at < condition.size(); ++at) {
      const Tokens rest = condition.subspan(at + 1);
      const bool is_query = is_one_of(condition[at].text, {"defined", "__has_include"});
      const auto close = is_query ? std::ranges::find(rest, ")", &Token::text) : rest.end();
      const bool has_arguments = !rest.empty() && rest.front().is("(") && close != rest.end();
      if (condition[at].is("defined") && !rest.empty() && rest.front().is_name()) {
        answered.push_back(truth_token(is_defined(condition[++at].text)));
      } else if (has_arguments) {
        const Tokens argument{rest.begin() + 1, close};
        const std::string name = header_name(argument).value_or(spell(argument));
        answered.push_back(
            truth_token(condition[at].is("defined") ? is_defined(name) : find(name).has_value()));
        at += argument.size() + 2;
      } else {
        answered.push_back(condition[at]);
      }
    }
    return answered;
  }

  void read_directive(const Token& directive, Tokens rest) {
    if (rest.empty() || !is_one_of(directive.text, {"define", "undef", "include", "pragma", "line"})) return;
    flush_text();
    if (directive.is("define")) macros_.define(rest);
    if (directive.is("undef")) macros_.undefine(rest.front().text);
    if (directive.is("include")) include(rest);
    if (directive.is("pragma")) read_pragma(rest);
    if (directive.is("line")) renumber(rest);
  }

  void read_pragma(Tokens pragma) {
    if (pragma.front().is("once")) read_once_.insert(open_files_.back());
    // Slang ignores this pragma.
    if (!pragma.front().is("pack_matrix") || pragma.size() < 3 || options_->language != Language::hlsl) return;
    if (pragma[2].is("row_major")) packing_ = Majorness::row;
    if (pragma[2].is("column_major")) packing_ = Majorness::column;
  }

  /// Only `__LINE__` follows `#line`. Ranges always name the line that the user sees.
  void renumber(Tokens arguments) {
    std::vector<Token> expanded;
    macros_.expand(arguments, expanded);
    const std::optional<std::uint32_t> number =
        expanded.empty() ? std::nullopt : parse_decimal(expanded[0].text);
    const std::int64_t next_line = open_files_.back()->line_of(arguments.back().range.begin) + 1;
    if (number) macros_.set_line_shift(*number - next_line);
  }

  [[nodiscard]] std::optional<std::string> find(const std::string& name) const {
    return lookup_->find(name, open_files_.back()->path());
  }

  [[nodiscard]] Problem unreadable_include(const std::string& name, const SourceRange& range,
                                           const Error& error) const {
    if (options_->language != Language::hlsl || !(name.starts_with("vk/") || name.starts_with("dx/"))) {
      return {ProblemKind::missing_include, range, error.message};
    }
    return {ProblemKind::checks_limited, range,
            std::format("compile errors are not checked: '{}' comes with DXC", name)};
  }

  void include(Tokens arguments) {
    std::optional<std::string> name = header_name(arguments);
    if (!name) {
      std::vector<Token> expanded;
      macros_.expand(arguments, expanded);
      name = header_name(expanded);
    }
    if (!name) {
      doubt_ = lacks_include_ = true;
      return;
    }
    const SourceRange range = covering(arguments.front().range, arguments.back().range);
    // Looking a file up costs far more than reading a token.
    sources_->budget.spend(100, range);
    const IncludeLookup::Answer answer = lookup_->locate(*name, open_files_.back()->path());
    sources_->includes.push_back({*name, range, open_files_.back()->path(), answer.path, answer.is_guess});
    const Result<FileRef> file =
        answer.path.empty() ? fail("{}", lookup_->explain(*name, answer)) : lookup_->files().load(answer.path);
    if (!file) return lose_include(unreadable_include(*name, range, file.error()));
    if (read_once_.contains(file->get())) return;
    if (open_files_.size() >= limits::include_depth) {
      throw LimitExceeded{range, "includes nest deeper than", limits::include_depth};
    }
    if (!sources_->include_cycle && std::ranges::contains(open_files_, file->get()))
      sources_->include_cycle = range;
    read_file(*file);
  }

  const ReadOptions* options_;
  const IncludeLookup* lookup_;
  TokenCache* cache_;
  Sources* sources_;
  Macros macros_;
  std::vector<const SourceFile*> open_files_;
  std::deque<std::vector<Conditional>> conditionals_;  // of each open file
  const Token* blamed_ = nullptr;  // the branch that the last missing include was put down to
  std::set<const SourceFile*> read_once_;
  std::vector<Token> text_;
  std::vector<Token> output_;
  Majorness packing_ = Majorness::inherited;
  bool lacks_include_ = false;
  bool in_doubtful_branch_ = false;
  bool doubt_ = false;  // goes to the next token
};

}  // namespace

std::optional<std::string> IncludeEdge::guessed_folder() const {
  const std::string ending = "/" + lowercase(with_forward_slashes(name));
  if (!is_guess || !lowercase(path).ends_with(ending)) return std::nullopt;
  return path.substr(0, path.size() - ending.size());
}

std::vector<Token> preprocess(const FileRef& file, const ReadOptions& options, const IncludeLookup& lookup,
                              TokenCache& cache, Sources& sources) {
  return Preprocessor{options, lookup, cache, sources}.run(file);
}

}  // namespace core
