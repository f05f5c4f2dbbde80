// C++, C# and Rust all put a struct's members between braces after a keyword and a name. So one walk over the
// statements of a file serves the three, and only the reading of a member differs.
#include "core/host/search/host_file.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/model/host.hpp"
#include "core/syntax/lexer.hpp"

namespace core {
namespace {

bool opens(const Token& token) { return token.is("(") || token.is("[") || token.is("{"); }
bool closes(const Token& token) { return token.is(")") || token.is("]") || token.is("}"); }

/// The tokens after the bracket at the front and its partner.
Tokens after_group(Tokens tokens) {
  std::size_t depth = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (opens(tokens[at])) ++depth;
    if (closes(tokens[at]) && --depth == 0) return tokens.subspan(at + 1);
  }
  return tokens.last(0);
}

/// Of each pair of brackets, only the first is left.
std::vector<const Token*> outline_of(Tokens tokens) {
  std::vector<const Token*> outline;
  while (!tokens.empty()) {
    outline.push_back(&tokens.front());
    tokens = opens(tokens.front()) ? after_group(tokens) : tokens.subspan(1);
  }
  return outline;
}

using Outline = std::span<const Token* const>;

bool has(Outline outline, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(outline, [words](const Token* token) { return is_one_of(token->text, words); });
}

/// Lexing joins lines that end in a backslash, so a token's own text may not be the file's.
std::string_view written(const Token& token) { return token.range.text(); }

bool is_attribute(const Token& token) {
  const bool is_macro = token.is_name() && token.text.size() > 3 && uppercase(token.text) == token.text;
  return is_macro || is_one_of(token.text, {"alignas", "_Alignas", "__declspec", "__attribute__", "pub"});
}

/// Empty unless `head`, which a brace follows, declares a struct. Null for one without a name.
std::optional<const Token*> struct_name_in(Outline head) {
  const Outline keyword = std::ranges::find_last_if(head, [](const Token* token) {
    return is_one_of(token->text, {"struct", "class", "union"}) || token->text.ends_with("_STRUCT");
  });
  if (keyword.empty() || has(head, {"enum", "="})) return std::nullopt;
  const Token* name = nullptr;
  for (std::size_t at = 1; at < keyword.size(); ++at) {
    const Token& token = *keyword[at];
    if (is_one_of(token.text, {":", "<", "where", "final"})) break;
    if (at + 1 < keyword.size() && keyword[at + 1]->is("(") && is_attribute(token)) {
      ++at;
    } else if (token.is_name()) {
      name = &token;
    } else if (!token.is("[") && !token.is("::") && (at != 1 || !token.is("("))) {
      return std::nullopt;
    }
  }
  return name;
}

/// Of a namespace, a module or a function.
std::string_view scope_name_in(Outline head) {
  if (has(head, {"namespace", "mod"})) return head.back()->is("namespace") ? "" : written(*head.back());
  for (const auto [name, bracket] : head | std::views::pairwise) {
    if (!bracket->is("(") || is_attribute(*name)) continue;
    const bool is_statement = is_one_of(name->text, {"if", "for", "foreach", "while", "switch", "catch"});
    return name->is_name() && !is_statement ? written(*name) : "";
  }
  return {};
}

/// The members of `a, b[2] = {}` and the like, after any type.
std::vector<ScannedMember> declarators_in(Outline statement, std::string_view type) {
  std::vector<ScannedMember> members;
  bool is_pointer = false;
  bool awaits_comma = false;
  int angles = 0;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const Token& token = *statement[at];
    const std::string_view next = at + 1 < statement.size() ? statement[at + 1]->text : ",";
    if (awaits_comma) {
      awaits_comma = !token.is(",");
    } else if (token.is("<") || token.is(">")) {
      angles += token.is("<") ? 1 : -1;
    } else if (angles == 0 && next == "(") {
      if (!is_attribute(token)) return {};
      ++at;
    } else if (angles == 0 && token.is_name() && !type.empty() && is_one_of(next, {",", "[", "=", "{", ":"})) {
      members.push_back({written(token), type, is_pointer});
      awaits_comma = true;
    } else if (angles == 0) {
      is_pointer |= token.is("*") || token.is("&");
      if (token.is_name() && !is_one_of(token.text, {"const", "public", "private"})) type = written(token);
    }
  }
  return members;
}

std::vector<ScannedMember> members_in_statement(Outline statement) {
  while (statement.size() > 1 && statement[1]->is(":")) statement = statement.subspan(2);  // `public:`
  if (has(statement, {"static", "using", "typedef", "friend", "constexpr", "enum", "template", "operator"}))
    return {};
  return declarators_in(statement, "");
}

/// `name: Type`, between commas.
std::vector<ScannedMember> rust_members_in(Outline body) {
  std::vector<ScannedMember> members;
  bool is_in_type = false;
  for (const auto [token, next] : body | std::views::pairwise) {
    if (next->is(":")) members.push_back({written(*token)});
    is_in_type = next->is(":") || (is_in_type && !next->is(",") && !next->is("<"));
    if (is_in_type && next->is_name()) members.back().type = written(*next);
    if (is_in_type && (next->is("&") || next->is("*"))) members.back().is_pointer = true;
  }
  return members;
}

/// Programs keep whole shaders in raw strings, which our lexer takes for code after their first line. 0 unless
/// `prefix` starts one of several lines.
std::size_t end_of_raw_string(const Token& prefix) {
  if (!prefix.is_name() || !is_one_of(prefix.text, {"R", "LR", "u8R", "r"})) return 0;
  const std::string_view text = prefix.range.file->text();
  const std::string_view rest = text.substr(prefix.range.end, 24);
  std::string closer;
  if (prefix.is("r") && rest.starts_with("#\"")) closer = "\"#";
  if (!prefix.is("r") && rest.starts_with('"') && rest.contains('('))
    closer = fmt::format("){}\"", rest.substr(1, rest.find('(') - 1));
  const std::size_t end = closer.empty() ? std::string_view::npos : text.find(closer, prefix.range.end + 2);
  if (end == std::string_view::npos || text.find('\n', prefix.range.end) > end) return 0;
  return end + closer.size();
}

/// The last line of a raw string would open another string, so the text is lexed again without them.
std::vector<Token> lex_program(const SourceFile& file, TextArena& arena) {
  std::vector<Token> tokens = lex(file.text(), &file, arena);
  std::string blanked;
  std::size_t end = 0;
  for (const Token& token : tokens) {
    if (token.range.begin < end) continue;
    end = end_of_raw_string(token);
    if (end == 0) continue;
    if (blanked.empty()) blanked = file.text();
    blanked.replace(token.range.end, end - token.range.end, end - token.range.end, ' ');
  }
  if (blanked.empty()) return tokens;
  return lex(arena.emplace_back(std::move(blanked)), &file, arena);
}

class Scan {
 public:
  explicit Scan(HostFile& file)
      : file_(&file), language_(host_language_of(file.path()).value_or(HostLanguage::cpp)) {}

  void run() {
    TextArena arena;
    const std::vector<Token> code = take_code(lex_program(*file_->source, arena));
    // A stray closing brace, as the two branches of an #if can leave, must not end the scan.
    for (Tokens rest = code; !rest.empty();) scan_block(rest, "", 0);
    add_variables(code);
  }

 private:
  /// Notes the includes, strings and names. Gives what is left without directives and character literals.
  std::vector<Token> take_code(const std::vector<Token>& tokens) {
    std::vector<Token> code;
    code.reserve(tokens.size());
    std::unordered_set<std::string_view> names;
    bool is_in_directive = false;
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const Token& token = tokens[at];
      if (token.starts_line) is_in_directive = token.is("#") && language_ != HostLanguage::rust;
      const bool is_include = is_in_directive && token.is("include") && at + 1 < tokens.size();
      if (is_include) add_include(tokens[++at]);
      if (token.is_name()) names.insert(written(token));
      if (token.kind == TokenKind::string && token.text.size() > 2)
        file_->strings.push_back({written(token).substr(1, written(token).size() - 2), token.range.begin + 1});
      if (token.is("'") && at + 2 < tokens.size() && tokens[at + 2].is("'")) {
        at += 2;
      } else if (!is_in_directive) {
        code.push_back(token);
      }
    }
    file_->names.assign_range(names);
    std::ranges::sort(file_->names);
    return code;
  }

  void add_include(const Token& opener) {
    if (!opener.is("<") && opener.kind != TokenKind::string) return;
    const std::string_view rest = std::string_view{file_->source->text()}.substr(opener.range.begin + 1);
    file_->includes.push_back(rest.substr(0, rest.find_first_of("\">\r\n")));
  }

  /// Takes tokens up to and with the brace that ends the block. Gives the variables that it declares.
  std::vector<ScannedMember> scan_block(Tokens& rest, const std::string& scope, std::size_t depth) {
    std::vector<ScannedMember> members;
    std::vector<const Token*> statement;
    while (!rest.empty()) {
      const Token& token = rest.front();
      // A longer statement is a table of values, each row of which would have it read again.
      const bool may_open_block = token.is("{") && depth < limits::nesting && statement.size() < 256;
      if (may_open_block && scan_braces(rest, statement, scope, depth, members)) {
        statement.clear();
        continue;
      }
      rest = opens(token) ? after_group(rest) : rest.subspan(1);
      if (token.is("}")) break;
      if (!token.is(";")) {
        statement.push_back(&token);
        continue;
      }
      members.append_range(members_in_statement(statement));
      statement.clear();
    }
    return members;
  }

  /// False, with nothing taken, if the braces hold a value.
  bool scan_braces(Tokens& rest, Outline head, const std::string& scope, std::size_t depth,
                   std::vector<ScannedMember>& siblings) {
    if (const std::optional<const Token*> name = struct_name_in(head)) {
      scan_struct(rest, head, *name, scope, depth, siblings);
      return true;
    }
    const bool has_keyword = has(head, {"namespace", "extern", "else", "do", "try", "operator"});
    const bool is_function = std::ranges::any_of(head | std::views::pairwise, [](const auto& two) {
      return std::get<1>(two)->is("(") && !is_attribute(*std::get<0>(two));
    });
    const bool is_code = head.empty() || head.back()->is("(") || head.back()->is(":") || has_keyword ||
                         (language_ != HostLanguage::cpp && !has(head, {"="}));
    if (!is_code && !is_function) return false;
    const std::string_view name = head.empty() ? "" : scope_name_in(head);
    rest = rest.subspan(1);
    scan_block(rest, name.empty() ? scope : scope + std::string{name} + "::", depth + 1);
    return true;
  }

  void scan_struct(Tokens& rest, Outline head, const Token* name, const std::string& scope, std::size_t depth,
                   std::vector<ScannedMember>& siblings) {
    ScannedStruct found{.name = name != nullptr ? written(*name) : "",
                        .scope = scope,
                        .position = (name != nullptr ? *name : rest.front()).range.begin};
    const Tokens body = rest.subspan(1);
    rest = body;
    found.members =
        scan_block(rest, name != nullptr ? scope + std::string{found.name} + "::" : scope, depth + 1);
    if (language_ == HostLanguage::rust)
      found.members = rust_members_in(outline_of(body.first(body.size() - rest.size())));
    if (language_ == HostLanguage::cpp) {
      const Tokens trailer{rest.begin(), std::ranges::find(rest, ";", &Token::text)};
      rest = rest.subspan(trailer.size());
      const std::vector<ScannedMember> declared =
          declarators_in(outline_of(trailer), name != nullptr ? found.name : "struct");
      if (has(head, {"typedef"})) {
        if (!declared.empty()) found.name = declared.front().name;
      } else {
        // The members of an anonymous struct or union are its owner's.
        siblings.append_range(declared.empty() && name == nullptr ? found.members : declared);
        found.variables.assign_range(declared | std::views::transform(&ScannedMember::name));
      }
    }
    const bool is_class = language_ == HostLanguage::csharp && has(head, {"class"});
    const bool can_be_named = !has(head, {"template"}) && (!found.name.empty() || !found.variables.empty());
    if (!found.members.empty() && can_be_named && !is_class) file_->structs.push_back(std::move(found));
  }

  void add_variables(Tokens code) {
    std::unordered_multimap<std::string_view, ScannedStruct*> by_name;
    for (ScannedStruct& each : file_->structs) by_name.emplace(each.name, &each);
    for (const auto& [type, name, next] : code | std::views::adjacent<3>) {
      if (!type.is_name() || !name.is_name() || !is_one_of(next.text, {";", "=", "{", "["})) continue;
      const auto [first, last] = by_name.equal_range(type.text);
      if (first != last && std::next(first) == last) add_unique(first->second->variables, written(name));
    }
  }

  HostFile* file_;
  HostLanguage language_;
};

}  // namespace

bool HostFile::has_name(std::string_view name) const { return std::ranges::binary_search(names, name); }

bool HostFile::has_name_that_starts(std::string_view prefix) const {
  const auto next = std::ranges::lower_bound(names, prefix);
  return next != names.end() && next->starts_with(prefix);
}

std::shared_ptr<const HostFile> scan_host_file(const FileRef& source) {
  const auto file = std::make_shared<HostFile>(source);
  // A larger one is generated data, whose tokens would take hundreds of megabytes.
  constexpr std::size_t max_bytes = 2U << 20U;
  if (source->text().size() <= max_bytes) Scan{*file}.run();
  return file;
}

}  // namespace core
