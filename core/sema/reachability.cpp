// A walk over the code that an entry point leads to. It must never miss a variable, so where
// a call's callee is not certain, it goes on into every function of that name.
#include "core/sema/reachability.hpp"

#include <unordered_map>

#include "core/sema/leads.hpp"

namespace core {
namespace {

class Walk {
 public:
  explicit Walk(const Declarations& source) : source_(&source), symbols_(&source.symbols()), leads_(source) {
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
  void enter(std::size_t index) {
    if (!reached_.functions.insert(index).second) return;
    const Function& function = source_->functions[index];
    pending_.push_back(&leads_.of(index));
    if (const Qualifier* patch = function.qualifiers.find("patchconstantfunc")) enter_all(patch->text);
  }

  void enter_all(std::string_view name) {
    while (const auto node = by_name_.extract(name)) enter(node.mapped());
  }

  void finish_pending() {
    while (!pending_.empty()) {
      const Leads& leads = *pending_.back();
      pending_.pop_back();
      for (const std::size_t index : leads.functions) enter(index);
      for (const SymbolId id : leads.values) mention(id, leads.in_lists.contains(id));
      guesses_.append_range(leads.guesses);
    }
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
    if (!value || !symbol.item || initializers_.contains(value.range().begin)) return;
    pending_.push_back(&(initializers_[value.range().begin] = leads_of(*source_, *symbol.item, value.range())));
  }

  const Declarations* source_;
  const SymbolTable* symbols_;
  FunctionLeads leads_;
  std::unordered_multimap<std::string_view, std::size_t>
      by_name_;  // functions whose name has not been entered yet
  std::vector<std::string_view> guesses_;
  std::vector<const Leads*> pending_;
  std::unordered_map<TokenIndex, Leads> initializers_;  // by their first token
  Reach reached_;
};

}  // namespace

Reach reach_of(const Declarations& source, std::string_view entry_point) {
  return Walk{source}.from(entry_point);
}

}  // namespace core
