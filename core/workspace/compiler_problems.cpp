#include "core/workspace/compiler_problems.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/bindings/dxc_errors.hpp"
#include "core/languages/hlsl/hlsl_verdict.hpp"
#include "core/languages/hlsl/ignored_initializers.hpp"
#include "core/languages/slang/slang_verdict.hpp"

namespace core {
namespace {

/// The token that a message is about, or else its whole line.
SourceRange range_in(const LexedFile& lexed, const CompilerMessage& message) {
  const SourceFile& file = *lexed.file;
  const SourceOffset start = file.line_start(message.line);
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

/// The rule `initializer-ignored` judges these, and says what to do.
bool is_about_initialized_uniform(const Problem& problem, const Declarations& declarations) {
  if (problem.dxc.fault != DxcFault::ignored_initializer) return false;
  return std::ranges::any_of(declarations.variables, [&problem](const Variable& variable) {
    return is_initialized_uniform(variable) && problem.range &&
           covering(variable.field.name_range, variable.field.end)
               .contains(*problem.range.file, problem.range.begin);
  });
}

bool names_vulkan_scope(Tokens tokens) {
  return std::ranges::adjacent_find(tokens, [](const Token& name, const Token& next) {
           return name.is("vk") && next.is("::");
         }) != tokens.end();
}

/// Registers mean nothing to a build that goes by `vk::binding`, and a Vulkan device may have larger buffers.
bool is_d3d_limit(DxcFault fault) {
  return fault == DxcFault::overlap || fault == DxcFault::two_unbounded || fault == DxcFault::buffer_size;
}

std::vector<Problem> with_dxc_faults(const std::vector<CompilerMessage>& messages,
                                     std::vector<Problem> problems, const Declarations& declarations) {
  for (auto&& [message, problem] : std::views::zip(messages, problems)) problem.dxc = dxc_error_of(message);
  // The errors after such a one are its cascade.
  const bool has_vulkan_code = std::ranges::contains(problems, DxcFault::vulkan_only,
                                                     [](const Problem& each) { return each.dxc.fault; });
  for (Problem& problem : problems) {
    // A shader that is meant for D3D too keeps `vk::` under an `#if`.
    problem.spares_vulkan =
        problem.kind == ProblemKind::error &&
        (has_vulkan_code || (is_d3d_limit(problem.dxc.fault) && names_vulkan_scope(declarations.tokens)));
  }
  std::erase_if(problems,
                [&](const Problem& each) { return is_about_initialized_uniform(each, declarations); });
  return problems;
}

}  // namespace

SourceRange start_of(const Declarations& declarations) {
  const LexedFile& main = *declarations.sources.files.front();
  if (main.tokens.empty()) return {main.file.get()};
  const bool is_directive = main.tokens.size() > 1 && main.tokens.front().is("#");
  return covering(main.tokens.front().range, main.tokens[is_directive ? 1 : 0].range);
}

std::vector<Problem> problems_from(const CompileResult& result, const Declarations& declarations) {
  const std::vector<CompilerMessage>& messages = result.messages;
  std::vector<Problem> problems;
  for (const CompilerMessage& message : messages) problems.push_back(problem_from(message, declarations));
  if (result.is_from_dxc) return with_dxc_faults(messages, std::move(problems), declarations);
  const ReadOptions& options = declarations.options();
  if (options.conventions.builds_with_glslang(options.language)) return problems;
  switch (options.language) {
    case Language::hlsl: return as_dxc_would_see(messages, problems, declarations);
    case Language::slang: return as_older_slang_would_see(messages, problems, declarations);
    default: return problems;
  }
}

}  // namespace core
