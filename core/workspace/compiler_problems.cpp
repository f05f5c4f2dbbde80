#include "core/workspace/compiler_problems.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/languages/language.hpp"

namespace core {
namespace {

/// The token that a message is about, or else its whole line.
SourceRange range_in(const LexedFile& lexed, const CompilerMessage& message) {
  const SourceFile& file = *lexed.file;
  const SourceOffset start = file.line_start(message.line);
  // A message may be about an earlier text.
  if (const SourceOffset begin = start + message.column - 1;
      message.length > 0 && begin + message.length <= file.text().size())
    return {&file, begin, begin + message.length};
  const auto end = static_cast<SourceOffset>(start + file.line_text(message.line).size());
  const auto begins = [](const Token& token) { return token.range.begin; };
  const auto first = std::ranges::lower_bound(lexed.tokens, start, {}, begins);
  const Tokens line{first, std::ranges::lower_bound(lexed.tokens, end, {}, begins)};
  // An error at the end of the file is about the last thing in it.
  if (line.empty()) return first != lexed.tokens.begin() ? first[-1].range : SourceRange{&file, start, end};

  const SourceOffset column = start + std::max(message.column, 1U) - 1;
  const auto distance = [&](const Token& token) {
    const SourceRange& range = token.range;
    const SourceOffset away =
        column < range.begin ? range.begin - column : column - std::min(column, range.end - 1);
    return std::pair{!token.is(message.subject), away};
  };
  const Token& nearest = *std::ranges::min_element(line, {}, distance);
  return message.column > 0 || nearest.is(message.subject) ? nearest.range
                                                           : covering(line.front().range, line.back().range);
}

Problem problem_from(const CompilerMessage& message, const Declarations& declarations) {
  std::string text = message.code == 0 ? message.text : fmt::format("{} (E{:05})", message.text, message.code);
  if (message.kind == ProblemKind::missing_include)
    text += R"(: add its folder to "includePaths" in shadelens.json, or pass -I)";
  for (const auto& lexed : declarations.sources.files) {
    if (lexed->file->path() == message.path) return {message.kind, range_in(*lexed, message), text};
  }
  // DXC names no place for what it finds in the generated code of an entry point.
  const auto entry = std::ranges::find_last(declarations.functions, message.subject, &Function::name);
  if (message.path.empty() && !message.subject.empty() && !entry.empty())
    return {message.kind, entry.front().name_range, text};
  const std::string place = message.path.empty() ? "" : fmt::format("{}:{}: ", message.path, message.line);
  return {message.kind, start_of(declarations), place + text};
}

}  // namespace

std::vector<Problem> problems_from(const CompileResult& result, const Declarations& declarations) {
  std::vector<Problem> problems;
  for (const CompilerMessage& message : result.messages) {
    Problem& problem = problems.emplace_back(problem_from(message, declarations));
    problem.cause = message.cause;
    problem.subject = message.cause_subject;
  }
  return support_of(declarations.options().language).verdict(result, std::move(problems), declarations);
}

}  // namespace core
