#include "core/fixes/other_builds.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "core/base/text.hpp"
#include "core/fixes/member_text.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/directives.hpp"
#include "core/sema/mentions.hpp"

namespace core {
namespace {

std::string_view text_at(Tokens tokens, std::size_t at) {
  return at < tokens.size() ? tokens[at].text : std::string_view{};
}

std::size_t after_groups(Tokens tokens, std::size_t at) {
  for (int depth = 0; at < tokens.size() && (depth > 0 || is_one_of(tokens[at].text, {"(", "["})); ++at) {
    if (is_one_of(tokens[at].text, {"(", "["})) ++depth;
    if (is_one_of(tokens[at].text, {")", "]"})) --depth;
  }
  return at;
}

/// A macro, a constant, an alias or a struct, in any branch.
struct WrittenDefinition {
  Tokens value;
  bool is_macro = false;
  bool is_conditional = false;  // by more than an include guard
};
using WrittenDefinitions = std::unordered_multimap<std::string_view, WrittenDefinition>;

class DefinitionScan {
 public:
  DefinitionScan(WrittenDefinitions& out, bool is_conditional) : out_(&out) {
    if (is_conditional) guards_.emplace_back();
  }

  void run(Tokens rest) {
    while (!rest.empty()) {
      const Tokens line = first_line(rest);
      const Tokens from_here = std::exchange(rest, rest.subspan(line.size()));
      if (line.front().is("#")) {
        add_directive(line, rest.empty() ? rest : first_line(rest));
        continue;
      }
      for (std::size_t at = 0; at < line.size(); ++at) add_code(from_here.subspan(at));
    }
  }

 private:
  void add_directive(Tokens line, Tokens next) {
    const std::string_view directive = directive_of(line);
    if (directive.starts_with("if")) {
      const bool is_negated = directive == "ifndef" || text_at(line, 2) == "!";
      const bool is_guard = is_negated && directive_of(next) == "define" &&
                            std::ranges::contains(line, text_at(next, 2), &Token::text);
      guards_.push_back(is_guard ? text_at(next, 2) : std::string_view{});
    } else if (directive.starts_with("el") && !guards_.empty()) {
      guards_.back() = {};
    } else if (directive == "endif" && !guards_.empty()) {
      guards_.pop_back();
    } else if (directive == "define" && line.size() > 2) {
      add(line[2].text, line.subspan(3), true);
    }
  }

  void add_code(Tokens rest) {
    if (!rest.front().is_name()) return;
    const std::string_view keyword = rest.front().text;
    if (keyword == "struct") add(text_at(rest, 1), {}, false);
    if (!is_one_of(keyword, {"const", "let", "enum", "using", "typealias", "typedef"})) return;
    const Tokens statement{rest.begin(), std::ranges::find_if(rest, [](const Token& token) {
                             return token.is(";") || token.is("#");
                           })};
    for (std::size_t at = 1; at < statement.size(); ++at) {
      const std::string_view next = text_at(statement, at + 1);
      if (statement[at].is_name() && (next == "=" || (keyword == "typedef" && is_one_of(next, {"", "["}))))
        add(statement[at].text, statement, false);
    }
  }

  void add(std::string_view name, Tokens value, bool is_macro) {
    const bool is_conditional =
        std::ranges::any_of(guards_, [name](std::string_view guard) { return guard.empty() || guard == name; });
    out_->emplace(name, WrittenDefinition{value, is_macro, is_conditional});
  }

  WrittenDefinitions* out_;
  std::vector<std::string_view> guards_;  // for each open `#if`, the macro that it guards with, or empty
};

WrittenDefinitions written_definitions(const WrittenCode& code) {
  WrittenDefinitions all;
  for (const LexedRef& lexed : code.files) DefinitionScan{all, false}.run(lexed->tokens);
  for (const LexedRef& lexed : code.unread) DefinitionScan{all, true}.run(lexed->tokens);
  return all;
}

/// In `name[i].member`, the member is looked at in its turn.
bool uses_one_of(const WatchedNames& names, Tokens tokens, std::size_t at) {
  if (!tokens[at].is_name()) return false;
  if (names.in_any_use.contains(tokens[at].text)) return true;
  if (!names.as_whole_values.contains(tokens[at].text)) return false;
  const std::size_t dot = after_groups(tokens, at + 1);
  return text_at(tokens, dot) != "." ||
         is_one_of(text_at(tokens, dot + 1), {"Load", "Consume", "Append", "GetDimensions"});
}

/// Adds the macros that use one of `names`, directly or not.
WatchedNames with_macros(WatchedNames names, const WrittenCode& code) {
  const WrittenDefinitions definitions = written_definitions(code);
  for (bool has_grown = true; std::exchange(has_grown, false);) {
    for (const auto& [name, definition] : definitions) {
      for (std::size_t at = 0; definition.is_macro && at < definition.value.size(); ++at) {
        if (uses_one_of(names, definition.value, at)) has_grown |= names.in_any_use.emplace(name).second;
      }
    }
  }
  return names;
}

/// Which of `marks` comes first from `at` on, or empty.
std::string_view first_of(Tokens tokens, std::size_t at, std::initializer_list<std::string_view> marks) {
  while (at < tokens.size() && !is_one_of(tokens[at].text, marks)) ++at;
  return text_at(tokens, at);
}

/// Braces whose type is not written before them in this stretch.
bool opens_untyped_list(Tokens tokens, std::size_t at, const Grammar& grammar) {
  if (!tokens[at].is("{") || text_at(tokens, at + 1) == "}") return false;
  if (at == 0 || (at == 1 && tokens[0].is("="))) return first_of(tokens, at, {"}", ";"}) == "}";
  return grammar.has_list_expressions && (is_one_of(tokens[at - 1].text, {"return", "("}) ||
                                          (tokens[at - 1].is(",") && text_at(tokens, at - 2) != "}"));
}

bool sets_later_packing(Tokens tokens, std::size_t at, const Grammar& grammar) {
  if (!grammar.has_interface_blocks) return tokens[at].is("pack_matrix");
  return is_one_of(tokens[at].text, {"std140", "std430", "scalar", "row_major", "column_major"}) &&
         first_of(tokens, at, {";", "{"}) != "{";
}

/// Whole rows, so that whatever follows the array is aligned alike at any length.
bool has_whole_rows(const Field& field) {
  const Type& element = *without_arrays(field.type);
  const bool is_row =
      element.kind == TypeKind::vector || (element.kind == TypeKind::matrix && element.columns == 4);
  return is_row && element.rows == 4 && size_of(element.scalar) >= 4;
}

class MemberCheck {
 public:
  MemberCheck(const Fix& fix, const WrittenCode& code, const Declarations& source)
      : fix_(&fix), source_(&source), definitions_(written_definitions(code)) {}

  /// `is_nested` when its size places something else.
  Result<void> check_members(const Type& type, bool is_nested) {
    if (!type.end || type.fields.empty() || !checked_.emplace(&type, is_nested).second) return {};
    const Tokens file = written_tokens(*source_, *type.end.file);
    const Token* first = token_from(file, type.end.begin);
    for (int depth = 1; first != file.data() && depth > 0;) {
      --first;
      depth += static_cast<int>(first->is("}")) - static_cast<int>(first->is("{"));
    }
    const std::vector<const Field*> free = with_free_length(type, is_nested);
    auto next = free.begin();
    for (const Token& token : Tokens{first, token_from(file, type.end.begin)}) {
      if (token.is("#"))
        return fail("the members of '{}' depend on the directive at {}", type.name, line_name_of(token.range));
      while (next != free.end() && (*next)->end.begin < token.range.end) ++next;
      if (!token.is_name() || (next != free.end() && (*next)->name_range.end <= token.range.begin)) continue;
      if (const Result<void> fixed = check_name(token.text, type); !fixed) return fixed;
    }
    for (const Field& field : type.fields) {
      if (const Result<void> fixed = check_members(*without_arrays(field.type), true); !fixed) return fixed;
    }
    return {};
  }

  /// The qualifiers of a GLSL block, less values such as that of `binding`.
  Result<void> check_qualifiers(const Type& block) {
    const SyntaxNode declaration = syntax_at(*source_, block.name_range);
    if (!declaration) return {};
    const SourceRange head = covering(declaration.first_token().range, block.name_range);
    const Tokens file = written_tokens(*source_, *head.file);
    std::string_view previous;
    for (const Token& token : Tokens{token_from(file, head.begin), token_from(file, head.end)}) {
      if (token.is("#"))
        return fail("the layout of '{}' depends on the directive at {}", block.name, line_name_of(token.range));
      if (std::exchange(previous, token.text) == "=" || !token.is_name()) continue;
      if (const Result<void> fixed = check_name(token.text, block); !fixed) return fixed;
    }
    return {};
  }

 private:
  /// In order, the members for which the edits are right at any length of their arrays.
  [[nodiscard]] std::vector<const Field*> with_free_length(const Type& type, bool is_nested) const {
    SourceOffset last_edit = 0;
    for (const TextEdit& edit : *fix_->edits) {
      if (edit.range.begin <= type.end.begin) last_edit = std::max(last_edit, edit.range.begin);
    }
    std::vector<const Field*> free;
    for (const Field& field : type.fields) {
      if (!field.specifiers || field.end.file != type.end.file) continue;
      // Padding can replace the comma after an array, and a packoffset goes before it.
      const SourceOffset end = field.end.begin + (fix_->change == Change::offsets ? 1 : 0);
      if ((fix_->change == Change::padding && has_whole_rows(field)) || (!is_nested && last_edit < end))
        free.push_back(&field);
    }
    return free;
  }

  bool has_member(const Type& type, std::string_view name) {
    const auto [known, is_new] = member_names_.try_emplace(&type);
    if (is_new) known->second.insert_range(type.fields | std::views::transform(&Field::name));
    return known->second.contains(name);
  }

  Result<void> check_name(std::string_view name, const Type& type) {
    if (!names_.insert(name).second) return {};
    const auto [first, last] = definitions_.equal_range(name);
    const bool is_member = has_member(type, name);
    const auto varies = [&, has_rival = std::distance(first, last) > 1](const auto& entry) {
      return entry.second.is_conditional && (entry.second.is_macro || (has_rival && !is_member));
    };
    if (std::any_of(first, last, varies) ||
        std::ranges::contains(source_->options().defines, name, &Define::name))
      return fail("the layout of '{}' depends on '{}', which another build may define otherwise", type.name,
                  name);
    for (const WrittenDefinition& definition : std::ranges::subrange{first, last} | std::views::values) {
      for (const Token& token : definition.is_macro || !is_member ? definition.value : Tokens{}) {
        if (const Result<void> fixed = token.is_name() ? check_name(token.text, type) : Result<void>{}; !fixed)
          return fixed;
      }
    }
    return {};
  }

  const Fix* fix_;
  const Declarations* source_;
  WrittenDefinitions definitions_;
  std::set<std::pair<const Type*, bool>> checked_;
  std::unordered_set<std::string_view> names_;
  std::unordered_map<const Type*, std::unordered_set<std::string_view>> member_names_;
};

/// How many registers the declaration takes whose `register` is at `at`. Empty when that is not written there.
std::optional<std::uint32_t> registers_before(Tokens tokens, std::size_t at) {
  if (text_at(tokens, at - 2) != "]") return 1;
  const bool is_plain = text_at(tokens, at - 4) == "[" && text_at(tokens, at - 5) != "]";
  return is_plain ? parse_decimal(tokens[at - 3].text) : std::nullopt;
}

}  // namespace

std::vector<const Token*> doubtful_mentions(const std::vector<Tokens>& stretches, WatchedNames names,
                                            const WrittenCode& code, const Grammar& grammar) {
  if (stretches.empty()) return {};
  names = with_macros(std::move(names), code);
  std::vector<const Token*> found;
  for (const Tokens tokens : stretches) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (uses_one_of(names, tokens, at) || opens_untyped_list(tokens, at, grammar) ||
          sets_later_packing(tokens, at, grammar))
        found.push_back(&tokens[at]);
    }
  }
  return found;
}

Result<void> check_members_are_fixed(const Fix& fix, const AffectedTypes& affected, bool with_outer,
                                     const WrittenCode& code, const Declarations& source) {
  MemberCheck check{fix, code, source};
  Result<void> fixed;
  for (const Type* type : affected.changed)
    fixed = fixed.and_then([&] { return check.check_members(*type, false); });
  for (const Type* type : with_outer ? affected.outer : std::vector<const Type*>{})
    fixed = fixed.and_then([&] { return check.check_members(*type, true); });
  if (!source.options().dialect->grammar().has_interface_blocks) return fixed;
  for (const Resource* buffer : affected.buffers)
    fixed = fixed.and_then([&] { return check.check_qualifiers(*buffer->layout->root->type); });
  return fixed;
}

Result<std::set<std::uint32_t>> inactive_slots(const WrittenCode& code) {
  constexpr std::uint32_t longest_run = 4096;
  std::set<std::uint32_t> taken;
  if (code.inactive.empty()) return taken;
  const NameSet names = with_macros({.in_any_use = {"binding", "register"}}, code).in_any_use;
  for (const Tokens tokens : code.inactive) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (!names.contains(tokens[at].text) || text_at(tokens, at - 1) == "define") continue;
      const bool is_register = tokens[at].is("register");
      const std::string_view value = text_at(tokens, at + 2);
      const auto number = parse_decimal(value.substr(is_register && !value.empty() ? 1 : 0));
      const auto count = is_register ? registers_before(tokens, at) : 1;
      const bool is_plain =
          (is_register || tokens[at].is("binding")) && is_one_of(text_at(tokens, at + 3), {",", ")"});
      if (!is_plain || !number || !count || *count > longest_run)
        return fail("the inactive code at {} may take any slot", line_name_of(tokens[at].range));
      for (std::uint32_t step = 0; step < *count; ++step) taken.insert(*number + step);
    }
  }
  return taken;
}

}  // namespace core
