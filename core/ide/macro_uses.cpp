#include "core/ide/macro_uses.hpp"

#include <algorithm>
#include <ranges>
#include <set>
#include <unordered_map>

#include "core/base/text.hpp"
#include "core/sema/directives.hpp"

namespace core {
namespace {

/// With its opening parenthesis. Empty for a `#define` line that has none.
Tokens parameters_of(Tokens definition) {
  if (definition.size() < 4 || !definition[3].is("(") || definition[3].after_space) return {};
  return {definition.begin() + 3, std::ranges::find(definition, ")", &Token::text)};
}

bool is_about(Tokens line, std::string_view directive, std::string_view name) {
  return directive_of(line) == directive && line.size() > 2 && line[2].is(name);
}

/// Follows one name through the lines of one module.
class UseFinder {
 public:
  UseFinder(std::string_view name, std::vector<MacroUse>& uses) : name_(name), uses_(&uses) {}

  void read(Tokens line) {
    if (is_about(line, "define", name_)) {
      definition_ = line;
      for (const SourceRange& range : std::exchange(early_, {})) uses_->push_back({range, line[2].range});
    }
    const std::string_view directive = directive_of(line);
    if (directive == "define" && std::ranges::contains(parameters_of(line), name_, &Token::text)) return;
    for (std::size_t at = directive.empty() ? 0 : 2; at < line.size(); ++at) {
      if (!line[at].is(name_) || (directive == "include" && at > 2)) continue;
      if (definition_.empty()) {
        if (!directive.empty()) early_.push_back(line[at].range);
      } else if (!directive.empty() || parameters_of(definition_).empty() || at + 1 == line.size() ||
                 line[at + 1].is("(")) {
        uses_->push_back({line[at].range, definition_[2].range});
      }
    }
    if (is_about(line, "undef", name_)) definition_ = {};
  }

 private:
  std::string_view name_;
  std::vector<MacroUse>* uses_;
  Tokens definition_;
  std::vector<SourceRange> early_;  // in directives, which may name a macro before it is defined
};

/// The first of `rest`, with the arguments that follow it.
Tokens invocation_in(Tokens rest) {
  if (rest.size() < 2 || !rest[1].is("(")) return rest.first(1);
  std::size_t depth = 0;
  for (std::size_t at = 1; at < rest.size(); ++at) {
    if (rest[at].is("(")) ++depth;
    if (rest[at].is(")") && --depth == 0) return rest.first(at + 1);
  }
  return rest.first(1);
}

bool is_only_named(Tokens line, const Token& name) {
  const std::string_view directive = directive_of(line);
  if (directive.empty()) return false;
  if (!is_one_of(directive, {"if", "elif"})) return true;
  const Tokens before{line.data(), &name};
  return before.back().is("defined") || (before.back().is("(") && before[before.size() - 2].is("defined"));
}

/// Empty when the module does not reach `name`, or it is no macro there.
std::optional<MacroExpansion> expand_in(const Declarations& declarations, const Module& module,
                                        Tokens from_name) {
  const Token& name = from_name.front();
  TextArena arena;
  TokenBudget budget;
  Macros macros{arena, budget};
  declarations.options().for_preprocessor().define_initial_macros(macros, *module.file,
                                                                  written_tokens(declarations, *module.file));
  Tokens definition;
  Tokens own_line;
  visit_lines(declarations, module, [&](Tokens line) {
    if (directive_of(line) == "define") macros.define(line.subspan(2));
    if (is_about(line, "define", name.text)) definition = line;
    if (covering(line.front().range, line.back().range).contains(*name.range.file, name.range.begin))
      own_line = line;
    if (own_line.empty() && directive_of(line) == "undef" && line.size() > 2) macros.undefine(line[2].text);
    return own_line.empty();
  });
  if (own_line.empty() || !macros.is_defined(name.text) || name.is("__COUNTER__")) return std::nullopt;
  if (directive_of(own_line) == "define" &&
      std::ranges::contains(parameters_of(own_line), name.text, &Token::text))
    return std::nullopt;

  MacroExpansion expansion{.name = name.range};
  if (!definition.empty()) expansion.definition = covering(definition.front().range, definition.back().range);
  if (!definition.empty() && is_only_named(own_line, name)) return expansion;
  const bool takes_arguments = definition.empty() || !parameters_of(definition).empty();
  const Tokens invocation = takes_arguments ? invocation_in(from_name) : from_name.first(1);
  std::vector<Token> result;
  macros.expand(invocation, result);
  if (result.size() == 1 && result.front().range == name.range && !result.front().from_macro)
    return std::nullopt;
  expansion.text = spell(result);
  return expansion;
}

}  // namespace

const Token* written_name_at(const Declarations& declarations, const SourceFile& file, SourceOffset offset) {
  const Tokens all = written_tokens(declarations, file);
  const auto found =
      std::ranges::upper_bound(all, offset, {}, [](const Token& token) { return token.range.end; });
  return found != all.end() && found->is_name() && found->range.contains(file, offset) ? &*found : nullptr;
}

std::vector<MacroUse> macro_uses(const Declarations& declarations, std::string_view name) {
  std::vector<MacroUse> uses;
  for (const Module& module : declarations.modules | std::views::reverse) {
    UseFinder finder{name, uses};
    visit_lines(declarations, module, [&finder](Tokens line) {
      finder.read(line);
      return true;
    });
  }
  return uses;
}

std::vector<MacroUse> macro_uses_in(const Declarations& declarations, const SourceFile& file) {
  std::vector<MacroUse> uses;
  for (const Module& module : declarations.modules | std::views::reverse) {
    std::unordered_map<std::string_view, UseFinder> finders;
    visit_lines(declarations, module, [&](Tokens line) {
      if (line.front().range.file != &file && directive_of(line).empty()) return true;
      std::set<std::string_view> names;
      for (const Token& token : line) {
        if (!token.is_name() || (directive_of(line).empty() && !finders.contains(token.text))) continue;
        if (names.insert(token.text).second)
          finders.try_emplace(token.text, token.text, uses).first->second.read(line);
      }
      return true;
    });
  }
  std::erase_if(uses, [&file](const MacroUse& use) { return use.name.file != &file; });
  return uses;
}

std::optional<MacroExpansion> expand_macro_at(const Declarations& declarations, const SourceFile& file,
                                              SourceOffset offset) {
  const Token* name = written_name_at(declarations, file, offset);
  // Most names reach the parser as they are, and need no second reading of the directives.
  const auto is_kept = [name](const Token& token) { return !token.from_macro && token.range == name->range; };
  if (name == nullptr || std::ranges::any_of(declarations.tokens, is_kept)) return std::nullopt;
  const Tokens all = written_tokens(declarations, file);
  try {
    for (const Module& module : declarations.modules | std::views::reverse) {
      if (auto expansion = expand_in(declarations, module, all.subspan(name - all.data()))) return expansion;
    }
  } catch (const LimitExceeded&) {
    return std::nullopt;  // the reader passed the same limit, and has reported it
  }
  return std::nullopt;
}

}  // namespace core
