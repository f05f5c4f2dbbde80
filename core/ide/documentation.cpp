#include "core/ide/documentation.hpp"

#include "core/base/text.hpp"
#include "core/languages/builtin_docs.hpp"
#include "core/languages/language.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

using Comments = std::span<const SourceRange>;

bool is_marked_as_doc(const SourceRange& comment) {
  return is_one_of(comment.text().substr(0, 3), {"///", "//!", "/**", "/*!"});
}

/// The text between two offsets.
std::string_view gap_in(const SourceFile& file, SourceOffset begin, SourceOffset end) {
  return begin < end ? SourceRange{&file, begin, end}.text() : "";
}

bool is_first_on_line(const SourceFile& file, SourceOffset offset) {
  return trim(gap_in(file, file.line_start(file.line_of(offset)), offset)).empty();
}

/// The unbroken run of comments that ends on the line before `begin`.
Comments comments_above(const LexedFile& lexed, SourceOffset begin) {
  const SourceFile& file = *lexed.file;
  const auto last = std::ranges::lower_bound(lexed.comments, begin, {}, &SourceRange::begin);
  auto first = last;
  for (; first != lexed.comments.begin(); begin = (--first)->begin) {
    const SourceRange& comment = *(first - 1);
    const bool is_adjacent =
        file.line_of(begin) <= file.line_of(comment.end) + 1 && trim(gap_in(file, comment.end, begin)).empty();
    if (!is_adjacent || !is_first_on_line(file, comment.begin)) break;
  }
  return {first, last};
}

/// The one that follows `end` on its line.
Comments comment_after(const LexedFile& lexed, SourceOffset end) {
  const auto next = std::ranges::lower_bound(lexed.comments, end, {}, &SourceRange::begin);
  if (next == lexed.comments.end() || lexed.file->line_of(next->begin) != lexed.file->line_of(end)) return {};
  return is_one_of(trim(gap_in(*lexed.file, end, next->begin)), {"", ",", ";"}) ? Comments{next, 1}
                                                                                : Comments{};
}

std::string_view without_markers(std::string_view line) {
  line = trim(line);
  if (line.ends_with("*/")) line = line.substr(0, line.find_last_not_of("*/") + 1);
  if (line.starts_with('/') || line.starts_with('*')) {
    line.remove_prefix(std::min(line.find_first_not_of("/*!"), line.size()));
    if (line.starts_with("< ")) line.remove_prefix(1);
  }
  return trim(line);
}

bool is_ruler(std::string_view line) { return line.find_first_not_of("-=*/#~_+ ") == std::string_view::npos; }

bool is_commented_code(std::string_view line) {
  return line.ends_with(';') || line.ends_with('{') || line == "}" || line.starts_with("#define") ||
         line.starts_with("#include") || (line.starts_with('[') && line.ends_with(")]"));
}

std::string text_of(Comments comments) {
  std::vector<std::string_view> lines;
  for (const SourceRange& comment : comments) {
    for (const std::string_view written : split(comment.text(), '\n')) {
      const std::string_view line = without_markers(written);
      if (line.contains("Copyright") || line.contains("SPDX-License")) return {};
      // What came before it was about that code.
      if (!is_marked_as_doc(comment) && is_commented_code(line)) {
        lines.clear();
      } else if (!line.starts_with("shadelens:")) {
        lines.push_back(is_ruler(line) ? "" : line);
      }
    }
  }
  return std::string{trim(join(lines, "\n"))};
}

/// All that a comment beside the name would be about.
SyntaxNode commented_node(const Symbol& symbol) {
  SyntaxNode node = symbol.node;
  if (symbol.is(SymbolKind::name_space)) return node.ancestor(SyntaxKind::name_space);
  node = declaration_of(node);
  if (node.is(SyntaxKind::record) || node.is(SyntaxKind::enumeration)) node = node.parent().parent();
  if (node.parent().is(SyntaxKind::template_declaration)) node = node.parent();
  return node;
}

std::string comment_of(const Declarations& source, const Symbol& symbol) {
  const SyntaxNode node = commented_node(symbol);
  SourceRange range = node.source_range();
  if (!range || !is_first_on_line(*range.file, range.begin)) return {};
  // A comment after a closing brace marks the end, and does not describe.
  const bool has_block = std::ranges::contains(node.tokens(), "{", &Token::text) &&
                         range.file->line_of(range.begin) != range.file->line_of(range.end);
  if (has_block) range.end = range.begin;
  return doc_comment(source, range);
}

bool is_builtin_variable(const SymbolTable& symbols, std::string_view name) {
  const SymbolId id = symbols.newest(ScopeId::builtins, name);
  return id != SymbolId::none && symbols[id].is(SymbolKind::variable);
}

}  // namespace

std::string doc_comment(const Declarations& source, const SourceRange& declaration) {
  const LexedFile* lexed = declaration ? lexed_file(source, *declaration.file) : nullptr;
  if (lexed == nullptr) return {};
  const Comments above = comments_above(*lexed, declaration.begin);
  const std::string after = text_of(comment_after(*lexed, declaration.end));
  // A plain comment above may head a whole group.
  const bool prefers_above = after.empty() || (!above.empty() && is_marked_as_doc(above.back()));
  return prefers_above ? text_of(above) : after;
}

Documentation builtin_documentation(const Declarations& source, std::string_view key) {
  const BuiltinDocs* docs = support_of(source.options().language).builtin_docs();
  const BuiltinDoc* doc = docs != nullptr ? docs->find(key) : nullptr;
  return doc != nullptr ? Documentation{std::string{doc->text}, doc->link_for(key)} : Documentation{};
}

Documentation documentation_of(const Declarations& source, const SymbolTable& symbols, SymbolId id) {
  const Symbol& symbol = symbols[id];
  // A shader can declare a built-in variable again, to give it a size or a qualifier.
  const bool is_redeclared = symbol.scope == ScopeId::global && !symbol.is(SymbolKind::function) &&
                             is_builtin_variable(symbols, symbol.name);
  if (symbols.is_builtin(id) || is_redeclared)
    return builtin_documentation(source, BuiltinDocs::key_of(symbols, id));
  const bool is_function = symbol.is(SymbolKind::function);
  for (const SymbolId each : {id, symbol.first, is_function ? symbols.definition_of(id) : id}) {
    if (std::string text = comment_of(source, symbols[each]); !text.empty()) return {std::move(text)};
  }
  return {};
}

}  // namespace core
