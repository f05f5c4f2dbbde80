// A walk over the references of each body that an entry point leads to. It must never miss a variable, so where
// a call's callee is not certain, it goes on into every function of that name.
#include "core/sema/reachability.hpp"

#include <unordered_map>

#include "core/sema/body.hpp"

namespace core {
namespace {

bool is_in_list(SyntaxNode node) {
  for (SyntaxNode list = node.ancestor(SyntaxKind::list); list; list = list.ancestor(SyntaxKind::list)) {
    if (list.parent().is(SyntaxKind::initializer) || list.parent().is(SyntaxKind::assignment)) return true;
  }
  return false;
}

class Walk {
 public:
  explicit Walk(const Declarations& source) : source_(&source), symbols_(&source.symbols()) {
    for (std::size_t index = 0; index < source.functions.size(); ++index)
      by_name_.emplace(source.functions[index].name, index);
  }

  Reach from(std::string_view entry_point) {
    enter_all(entry_point);
    // Conversions and operators are called with no name to refer to them.
    if (!pending_.empty()) guesses_.emplace_back("operator");
    finish_pending();
    const std::set<std::size_t> certain = reached_.functions;
    while (!guesses_.empty()) {
      const std::string_view name = guesses_.back();
      guesses_.pop_back();
      enter_all(name);
      finish_pending();
    }
    std::ranges::set_difference(reached_.functions, certain,
                                std::inserter(reached_.guessed, reached_.guessed.end()));
    return std::move(reached_);
  }

 private:
  /// A function, or a variable's initializer.
  struct Code {
    ItemId item = 0;
    TokenRange tokens;
  };

  void enter(std::size_t index) {
    if (!reached_.functions.insert(index).second) return;
    const Function& function = source_->functions[index];
    pending_.push_back({function.item, {function.parameters.begin, function.body.end}});
    if (const Qualifier* patch = function.qualifiers.find("patchconstantfunc")) enter_all(patch->text);
  }

  void enter_all(std::string_view name) {
    while (const auto node = by_name_.extract(name)) enter(node.mapped());
  }

  void finish_pending() {
    while (!pending_.empty()) {
      const Code code = pending_.back();
      pending_.pop_back();
      const Body& body = body_of(*source_, code.item);
      for (const Reference& reference : body.references()) {
        if (code.tokens.contains(reference.token) && !reference.is_declaration) follow(reference, body);
      }
      if (!body.is_complete()) guess_at(code.tokens);
    }
  }

  void follow(const Reference& reference, const Body& body) {
    const Token& name = source_->token(reference.token);
    if (reference.resolution == Resolution::unresolved || reference.resolution == Resolution::overloads) {
      guesses_.push_back(name.text);
      return;
    }
    if (body.symbols().is_own(reference.symbol)) return;
    if (symbols_->is_builtin(reference.symbol)) {
      const Symbol& builtin = (*symbols_)[reference.symbol];
      if (builtin.is(SymbolKind::function) && !reference.is_certain_call &&
          !reference.node.parent().is(SyntaxKind::member))
        guess_free_function(name.text);
      return;
    }
    const Symbol& symbol = (*symbols_)[reference.symbol];
    if (!symbol.is(SymbolKind::function)) return mention(reference.symbol, is_in_list(reference.node));
    const std::optional<std::uint32_t> index = (*symbols_)[symbols_->definition_of(reference.symbol)].index;
    // Any struct may implement an interface's method.
    const bool is_dynamic = symbol.node.ancestor(SyntaxKind::record).first_token().is("interface");
    if (index) enter(*index);
    if (!index || is_dynamic || !reference.is_certain_call) guesses_.push_back(name.text);
  }

  /// The shader may overload a built-in function.
  void guess_free_function(std::string_view name) {
    if (symbols_->newest(ScopeId::global, name) != SymbolId::none) guesses_.push_back(name);
  }

  void mention(SymbolId id, bool in_list) {
    const Symbol& named = (*symbols_)[id];
    if (named.is(SymbolKind::field) && named.is_static) return read_initializer(named);
    if (named.block != SymbolId::none) return mention_variable((*symbols_)[named.block], in_list);
    if (!named.is(SymbolKind::variable)) return;
    for (SymbolId each = symbols_->newest(named.scope, named.name); each != SymbolId::none;
         each = (*symbols_)[each].previous) {
      if ((*symbols_)[each].first == named.first) mention_variable((*symbols_)[each], in_list);
    }
  }

  void mention_variable(const Symbol& symbol, bool in_list) {
    if (!symbol.index) return;
    if (in_list) reached_.in_lists.insert(*symbol.index);
    if (reached_.variables.insert(*symbol.index).second) read_initializer(symbol);
  }

  void read_initializer(const Symbol& symbol) {
    const SyntaxNode value = symbol.node.child(SyntaxKind::initializer);
    if (value && symbol.item && initialized_.insert(value.range().begin).second)
      pending_.push_back({*symbol.item, value.range()});
  }

  /// For code that passed a limit: each name may be any variable or function that has it.
  void guess_at(TokenRange tokens) {
    std::set<std::string_view> names{std::from_range,
                                     source_->tokens_in(tokens) | std::views::transform(&Token::text)};
    guesses_.append_range(names);
    for (const SymbolId id : symbols_->declared()) {
      if (names.contains((*symbols_)[id].name)) mention(id, true);
    }
  }

  const Declarations* source_;
  const SymbolTable* symbols_;
  std::unordered_multimap<std::string_view, std::size_t>
      by_name_;  // functions whose name has not been entered yet
  std::vector<std::string_view> guesses_;
  std::vector<Code> pending_;
  std::set<TokenIndex> initialized_;
  Reach reached_;
};

}  // namespace

Reach reach_of(const Declarations& source, std::string_view entry_point) {
  return Walk{source}.from(entry_point);
}

}  // namespace core
