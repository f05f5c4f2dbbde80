#include "core/project/compile_commands.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "core/base/path_rules.hpp"
#include "core/project/compiler_flags.hpp"
#include "core/project/json_tree.hpp"
#include "core/source/file_store.hpp"

namespace core {

/// As the C runtime splits them. A word may also be in single quotes, as one that is shared with Linux can be.
static std::vector<std::string> windows_words_of(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = '\0';
  std::size_t backslashes = 0;
  for (const char c : command) {
    const bool separates = quote == '\0' && std::string_view{" \t\r\n"}.contains(c);
    const bool starts_word = !separates && !in_word;
    if (starts_word) words.emplace_back();
    in_word = !separates;
    // Only before a quote do backslashes escape: each other, and then the quote.
    const bool is_escaped = c == '"' && backslashes % 2 == 1;
    if (c == '"' && quote != '\'') words.back().resize(words.back().size() - (backslashes + 1) / 2);
    backslashes = c == '\\' ? backslashes + 1 : 0;
    if (!is_escaped && (quote == '\0' ? c == '"' || (c == '\'' && starts_word) : c == quote)) {
      quote = quote == '\0' ? c : '\0';
    } else if (!separates) {
      words.back() += c;
    }
  }
  return words;
}

std::vector<std::string> words_of(std::string_view command) {
  if (path_rules::are_windows()) return windows_words_of(command);
  std::vector<std::string> words;
  bool in_word = false;
  char quote = '\0';
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char c = command[at];
    const bool separates = quote == '\0' && (c == ' ' || c == '\t' || c == '\r' || c == '\n');
    if (!separates && !in_word) words.emplace_back();
    in_word = !separates;
    const bool escapes = c == '\\' && quote != '\'' && at + 1 < command.size() &&
                         std::string_view{quote == '\0' ? "\"' ()" : "\""}.contains(command[at + 1]);
    if (escapes) {
      words.back() += command[++at];
    } else if (quote == '\0' ? c == '"' || c == '\'' : c == quote) {
      quote = quote == '\0' ? c : '\0';
    } else if (!separates) {
      words.back() += c;
    }
  }
  return words;
}

Result<void> expand_response_files(std::vector<std::string>& words, const Path& folder) {
  for (auto word = words.begin(); word != words.end();) {
    if (!word->starts_with('@')) {
      ++word;
      continue;
    }
    const Result<FileRef> file = FileStore{}.load(folder.resolve(word->substr(1)));
    if (!file) return std::unexpected(file.error());
    const std::vector<std::string> inner = words_of((*file)->text());
    word = words.insert(words.erase(word), inner.begin(), inner.end()) + std::ssize(inner);
  }
  return {};
}

namespace {

/// The name of its output, less the last extension.
std::string name_of(const CompilerRun& run, const JsonNode& command, std::size_t position) {
  const std::string output{run.output.empty() ? command.text_of("output") : run.output};
  const std::string_view name = last_name_in(output);
  return name.empty() || name == "-" ? fmt::format("command {}", position)
                                     : std::string{name.substr(0, name.rfind('.'))};
}

}  // namespace

CompileCommands read_compile_commands(FileRef file) {
  CompileCommands found{.file = std::move(file)};
  const SourceFile& source = *found.file;
  const std::expected<JsonNode, Problem> tree = parse_json(source);
  if (!tree) return {.file = found.file, .problems = {tree.error()}};

  std::map<Path, std::vector<Variant>> by_shader;
  std::set<std::pair<Path, std::string>> named;
  for (const JsonNode& command : tree->children) {
    std::vector<std::string> words = words_of(command.text_of("command"));
    if (command.find("arguments") != nullptr) words.clear();
    for (const JsonNode& argument : command.items_of("arguments")) words.push_back(argument.text);
    if (words.empty() || command.text_of("file").empty()) {
      found.problems.push_back({ProblemKind::invalid_setting, command.range,
                                R"(a compile command needs "file", and "command" or "arguments")"});
      continue;
    }
    const Path folder = source.path().parent().resolve(command.text_of("directory"));
    const std::string origin =
        fmt::format("from {}:{}", source.path().name(), source.line_of(command.range.begin));
    if (Result<void> expanded = expand_response_files(words, folder);
        !expanded && read_compiler_flags(words, folder, origin))
      found.problems.push_back({ProblemKind::doubtful_setting, command.range, expanded.error().message});
    std::optional<CompilerRun> run = read_compiler_flags(words, folder, origin);
    if (!run) continue;
    const Path shader = folder.resolve(command.text_of("file"));
    std::vector<Variant>& variants = by_shader[shader];
    std::string name = name_of(*run, command, variants.size() + 1);
    if (!named.emplace(shader, name).second) name += fmt::format(" ({})", variants.size() + 1);
    variants.emplace_back(std::move(name), std::move(run->settings));
  }
  if (by_shader.empty() && found.problems.empty()) {
    found.problems.push_back({ProblemKind::doubtful_setting,
                              {&source},
                              "there is no command of dxc, glslc, glslang or slangc here: have your build list "
                              "its shaders, or remove \"compileCommands\""});
  }
  for (auto& [shader, variants] : by_shader)
    found.by_shader[shader] = std::make_shared<std::vector<Variant>>(std::move(variants));
  return found;
}

}  // namespace core
