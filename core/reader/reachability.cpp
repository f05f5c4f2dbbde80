#include "core/reader/reachability.hpp"

#include <map>

#include "core/reader/locals.hpp"

namespace core {
namespace {

class Walk {
 public:
  explicit Walk(const Declarations& source) : source_(&source) {
    for (const Function& function : source.functions) uncalled_.emplace(function.name, &function);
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
    const Locals locals = code.function != nullptr ? Locals{*source_, *code.function} : Locals{};
    const Symbols& symbols = source_->symbols;
    std::string name;
    for (TokenIndex at = code.tokens.begin; at < code.tokens.end; ++at) {
      const Token& token = source_->token(at);
      if (!token.is_name()) continue;
      if (!source_->token(at - 2).is_name() || source_->token(at - 2).is("return")) name.clear();
      name =
          source_->token(at - 1).is("::") ? std::format("{}::{}", name, token.text) : std::string{token.text};
      if (source_->token(at + 1).is("(") || source_->token(at + 1).is("<")) call(token.text);
      const GlobalName* global =
          source_->token(at - 1).is(".") ? nullptr : symbols.find(symbols.globals, name, code.scope);
      if (global == nullptr || locals.find(name, at) != nullptr) continue;
      const Variable& variable = source_->variables[global->variable];
      if (reached_.variables.insert(variable.scope + variable.field.name).second)
        pending_.push_back({variable.initializer, nullptr, variable.scope});
    }
  }

  const Declarations* source_;
  std::multimap<std::string_view, const Function*> uncalled_;
  std::vector<Code> pending_;
  Reach reached_;
};

}  // namespace

Reach reach_of(const Declarations& declarations, const std::string& entry_point) {
  return Walk{declarations}.from(entry_point);
}

}  // namespace core
