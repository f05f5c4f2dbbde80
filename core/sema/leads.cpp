#include "core/sema/leads.hpp"

#include <algorithm>

#include "core/sema/body.hpp"
#include "core/sema/snapshots.hpp"

namespace core {
namespace {

bool is_in_list(SyntaxNode node) {
  for (SyntaxNode list = node.ancestor(SyntaxKind::list); list; list = list.ancestor(SyntaxKind::list)) {
    if (list.parent().is(SyntaxKind::initializer) || list.parent().is(SyntaxKind::assignment)) return true;
  }
  return false;
}

void add_call(Leads& leads, const Reference& call, std::string_view name, const SymbolTable& symbols) {
  const Symbol& callee = symbols[call.symbol];
  const std::optional<std::uint32_t> index = symbols[symbols.definition_of(call.symbol)].index;
  // Any struct may implement an interface's method.
  const bool is_dynamic = callee.node.ancestor(SyntaxKind::record).first_token().is("interface");
  if (index) leads.functions.insert(*index);
  if (!index || is_dynamic || !call.is_certain_call) leads.guesses.emplace(name);
}

void add_reference(Leads& leads, const Reference& reference, const Body& body, const Declarations& source) {
  const std::string_view name = source.token(reference.token).text;
  if (reference.resolution == Resolution::unresolved || reference.resolution == Resolution::overloads) {
    leads.guesses.emplace(name);
    return;
  }
  if (body.symbols().is_own(reference.symbol)) return;
  const SymbolTable& symbols = source.symbols();
  const bool is_function = symbols[reference.symbol].is(SymbolKind::function);
  if (symbols.is_builtin(reference.symbol)) {
    // The shader may overload a built-in function.
    if (is_function && !reference.is_certain_call && !reference.node.parent().is(SyntaxKind::member) &&
        symbols.newest(ScopeId::global, name) != SymbolId::none)
      leads.guesses.emplace(name);
  } else if (is_function) {
    add_call(leads, reference, name, symbols);
  } else {
    leads.values.insert(reference.symbol);
    if (is_in_list(reference.node)) leads.in_lists.insert(reference.symbol);
  }
}

/// For code that passed a limit: each name may be any variable or function that has it.
void add_words(Leads& leads, Tokens tokens, const SymbolTable& symbols) {
  const std::set<std::string_view> words{std::from_range, tokens | std::views::transform(&Token::text)};
  for (const std::string_view word : words) leads.guesses.emplace(word);
  for (const SymbolId id : symbols.declared()) {
    if (!words.contains(symbols[id].name)) continue;
    leads.values.insert(id);
    leads.in_lists.insert(id);
  }
}

/// All that the parser and the checker read of these tokens.
void append_meaning(std::string& text, Tokens tokens) {
  for (const Token& token : tokens) {
    text += token.text;
    text += token.follows_doubt ? '?' : '.';
    text += token.from_macro ? '#' : '.';
    text += token.after_space ? ' ' : '.';
    if (token.starts_line) text += std::to_string(token.indent);
    text += '\n';
  }
}

std::string declarations_from(TokenIndex first, const Declarations& source) {
  // A limit may have stopped the declarer.
  std::string text = std::to_string(std::to_underlying(source.symbols().end()));
  for (const Function& function : source.functions) {
    if (function.body.begin < first) continue;
    append_meaning(text, source.tokens_in({first, function.body.begin + 1}));
    first = function.body.end;
  }
  append_meaning(text, source.tokens_in({first, source.tokens.size()}));
  return text;
}

}  // namespace

Leads leads_of(const Declarations& source, ItemId item, TokenRange tokens) {
  Leads leads;
  const Body& body = body_of(source, item);
  for (const Reference& reference : body.references()) {
    if (tokens.contains(reference.token) && !reference.is_declaration)
      add_reference(leads, reference, body, source);
  }
  if (!body.is_complete()) add_words(leads, source.tokens_in(tokens), source.symbols());
  return leads;
}

FunctionLeads::FunctionLeads(const Declarations& source)
    : source_(&source),
      kept_(source.snapshot ? source.snapshot->leads.get() : &unkept_),
      lock_(kept_->mutex),
      first_editable_(source.snapshot ? source.snapshot->declarations.tokens.size() : source.tokens.size()) {
  const std::string declarations = declarations_from(first_editable_, source);
  if (std::exchange(kept_->declarations, declarations) != declarations) kept_->functions.clear();
}

const Leads& FunctionLeads::of(std::size_t index) {
  const Function& function = source_->functions[index];
  std::string body;
  if (function.body.begin >= first_editable_) append_meaning(body, source_->tokens_in(function.body));
  const auto kept = kept_->functions.find(index);
  if (kept != kept_->functions.end() && kept->second.body == body) return kept->second.leads;
  Leads leads = leads_of(*source_, function.item, {function.parameters.begin, function.body.end});
  return (kept_->functions[index] = {std::move(body), std::move(leads)}).leads;
}

}  // namespace core
