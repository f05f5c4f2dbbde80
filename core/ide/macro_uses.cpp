#include "core/ide/macro_uses.hpp"

#include <algorithm>
#include <ranges>
#include <unordered_map>

#include "core/sema/directives.hpp"

namespace core {
namespace {

/// Follows one name, or all of them, through the lines of one module.
class UseFinder {
 public:
  UseFinder(std::string_view only, std::vector<MacroUse>& uses) : only_(only), uses_(&uses) {}

  void read(Tokens line) {
    const std::string_view directive = directive_of(line);
    if (directive.empty()) return read_code(line);
    if (line.size() < 3) return;
    const bool defines = directive == "define";
    if (defines && is_followed(line[2])) define(line);
    const Tokens parameters = defines ? macro_parameters_of(line) : Tokens{};
    for (const Token& token : line.subspan(2, directive == "include" ? 1 : std::dynamic_extent)) {
      if (!is_followed(token) || std::ranges::contains(parameters, token.text, &Token::text)) continue;
      if (const auto macro = defined_.find(token.text); macro != defined_.end()) {
        uses_->push_back({token.range, macro->second.name});
      } else {
        early_[token.text].push_back(token.range);
      }
    }
    if (directive == "undef") defined_.erase(line[2].text);
  }

 private:
  struct Macro {
    SourceRange name;
    bool takes_arguments = false;
  };

  [[nodiscard]] bool is_followed(const Token& token) const {
    return only_.empty() ? token.is_name() : token.is(only_);
  }

  void define(Tokens line) {
    const Token& name = line[2];
    defined_[name.text] = {name.range, !macro_parameters_of(line).empty()};
    if (const auto early = early_.extract(name.text)) {
      for (const SourceRange& range : early.mapped()) uses_->push_back({range, name.range});
    }
  }

  void read_code(Tokens line) {
    for (std::size_t at = 0; at < line.size(); ++at) {
      const auto macro = is_followed(line[at]) ? defined_.find(line[at].text) : defined_.end();
      if (macro == defined_.end()) continue;
      if (!macro->second.takes_arguments || at + 1 == line.size() || line[at + 1].is("("))
        uses_->push_back({line[at].range, macro->second.name});
    }
  }

  std::string_view only_;
  std::vector<MacroUse>* uses_;
  std::unordered_map<std::string_view, Macro> defined_;
  /// In directives, which may name a macro before it is defined.
  std::unordered_map<std::string_view, std::vector<SourceRange>> early_;
};

}  // namespace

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

}  // namespace core
