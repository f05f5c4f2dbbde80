#include "core/sema/reachability.hpp"

#include <fmt/format.h>
#include <optional>
#include <ranges>
#include <unordered_map>
#include <unordered_set>

#include "core/base/text.hpp"
#include "core/sema/locals.hpp"

namespace core {
namespace {

class Walk {
 public:
  explicit Walk(const Declarations& source) : source_(&source) {
    for (const Function& function : source.functions) uncalled_.emplace(function.name, &function);
    for (const std::string& name : source.symbols.globals | std::views::keys)
      global_words_.insert(unqualified(name));
  }

  Reach from(const std::string& entry_point) {
    call(entry_point);
    if (!pending_.empty()) call("operator");
    while (!pending_.empty()) {
      const Code code = pending_.back();
      pending_.pop_back();
      scan(code);
    }
    return std::move(reached_);
  }

 private:
  /// A function's body, or a variable's initializer.
  struct Code {
    TokenRange tokens;
    const Function* function = nullptr;
    std::string_view scope;
  };

  /// Without types, a call may reach any function or method of that name.
  void call(std::string_view name) {
    while (const auto node = uncalled_.extract(name)) {
      const Function* function = node.mapped();
      reached_.functions.insert(function - source_->functions.data());
      pending_.push_back({function->body, function, function->scope});
      if (const Qualifier* patch = function->qualifiers.find("patchconstantfunc")) call(patch->text);
    }
  }

  void scan(const Code& code) {
    const Symbols& symbols = source_->symbols;
    std::optional<Locals> locals;  // they are dear, and few functions can hide a global
    const auto mind_declaration_at = [&](TokenIndex at) {
      if (!locals && code.function != nullptr && may_hide_global(at)) locals.emplace(*source_, *code.function);
    };
    const TokenRange parameters = code.function != nullptr ? code.function->parameters : TokenRange{};
    for (TokenIndex at = parameters.begin; at < parameters.end; ++at) mind_declaration_at(at);
    TokenIndex list_end = 0;
    for (TokenIndex at = code.tokens.begin; at < code.tokens.end; ++at) {
      const Token& token = source_->token(at);
      if (token.is("{") && source_->token(at - 1).is("=")) list_end = source_->brackets.after(at);
      if (!token.is_name()) continue;
      if (source_->token(at + 1).is("(") || source_->token(at + 1).is("<")) call(token.text);
      if (source_->token(at - 1).is(".") || !global_words_.contains(token.text)) continue;
      mind_declaration_at(at);
      const std::string name = name_ending_at(at);
      const GlobalName* global = symbols.find(symbols.globals, name, code.scope);
      if (global == nullptr || (locals && locals->find(name, at) != nullptr)) continue;
      const Variable& variable = source_->variables[global->variable];
      if (at < list_end) reached_.in_lists.insert(variable.scope + variable.field.name);
      if (reached_.variables.insert(variable.scope + variable.field.name).second)
        pending_.push_back({variable.initializer, nullptr, variable.scope});
    }
  }

  /// Whether a global's name stands where a local could be declared.
  [[nodiscard]] bool may_hide_global(TokenIndex at) const {
    const Token& before = source_->token(at - 1);
    const Token& after = source_->token(at + 1);
    const bool follows_type =
        before.is_name() ? !before.is("return") : is_one_of(before.text, {">", "]", "*", ","});
    return (follows_type || after.is(":")) && !after.is(".") && global_words_.contains(source_->token(at).text);
  }

  /// With the namespaces that are written before it.
  [[nodiscard]] std::string name_ending_at(TokenIndex at) const {
    std::string name{source_->token(at).text};
    for (; source_->token(at - 1).is("::"); at -= 2) {
      const Token& outer = source_->token(at - 2);
      if (!outer.is_name() || outer.is("return")) return "::" + name;
      name = fmt::format("{}::{}", outer.text, name);
    }
    return name;
  }

  const Declarations* source_;
  std::unordered_multimap<std::string_view, const Function*> uncalled_;
  std::unordered_set<std::string_view> global_words_;
  std::vector<Code> pending_;
  Reach reached_;
};

}  // namespace

Reach reach_of(const Declarations& declarations, const std::string& entry_point) {
  return Walk{declarations}.from(entry_point);
}

}  // namespace core
