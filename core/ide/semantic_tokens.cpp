#include "core/ide/semantic_tokens.hpp"

#include "core/base/text.hpp"
#include "core/ide/macro_uses.hpp"
#include "core/ide/resolved_names.hpp"

namespace core {
namespace {

NameRole role_of(const Symbol& symbol, const SymbolTable& symbols) {
  switch (symbol.kind) {
    case SymbolKind::name_space: return NameRole::name_space;
    case SymbolKind::record:
      return symbol.node.first_token().is("interface") ? NameRole::interface : NameRole::structure;
    case SymbolKind::block: return NameRole::structure;
    case SymbolKind::enumeration: return NameRole::enumeration;
    case SymbolKind::alias: return NameRole::alias;
    case SymbolKind::type_parameter:
    case SymbolKind::value_parameter: return NameRole::type_parameter;
    case SymbolKind::field: return symbol.block == SymbolId::none ? NameRole::member : NameRole::variable;
    case SymbolKind::property: return NameRole::member;
    case SymbolKind::enumerator: return NameRole::enumerator;
    case SymbolKind::parameter: return NameRole::parameter;
    case SymbolKind::function:
      return symbols[symbol.scope].kind == ScopeKind::members ? NameRole::method : NameRole::function;
    default: return NameRole::variable;
  }
}

std::optional<SemanticToken> semantic_token_of(const Token& token, const Reference& reference,
                                               const SymbolTable& symbols) {
  if (reference.resolution == Resolution::intrinsic && reference.node.parent().is(SyntaxKind::member) &&
      reference.node.parent().last_child() == reference.node) {
    const bool is_called = reference.node.next_token().is("(");
    return SemanticToken{
        .range = token.range, .role = is_called ? NameRole::method : NameRole::member, .is_builtin = true};
  }
  // `operator` and Slang's `__init` are keywords.
  const Symbol& symbol = symbols[reference.symbol];
  if (reference.symbol == SymbolId::none || is_one_of(token.text, {"operator", "__init", "__subscript"}))
    return std::nullopt;
  return SemanticToken{.range = token.range,
                       .role = role_of(symbol, symbols),
                       .is_declaration = reference.is_declaration,
                       .is_constant = symbol.is_const || (symbol.is(SymbolKind::parameter) &&
                                                          has_keyword(symbol.node.parent(), "const")),
                       .is_static = symbol.is_static,
                       .is_builtin = symbols.is_builtin(reference.symbol) || !symbol.node};
}

}  // namespace

std::vector<SemanticToken> semantic_tokens_in(const Declarations& source, const SourceFile& file,
                                              TextSpan span) {
  const auto is_wanted = [&](const SourceRange& range) {
    return range.file == &file && range.end > span.begin && range.begin < span.end;
  };
  std::vector<SemanticToken> tokens;
  for (const Body* body : bodies_in(source, file, span)) {
    for (const Reference& reference : body->references()) {
      const Token& token = source.token(reference.token);
      if (token.from_macro || !is_wanted(token.range)) continue;
      if (const auto found = semantic_token_of(token, reference, body->symbols())) tokens.push_back(*found);
    }
  }
  for (const MacroUse& use : macro_uses(source)) {
    if (is_wanted(use.name)) tokens.push_back({use.name, NameRole::macro, use.name == use.definition});
  }
  // A macro can use its argument many times.
  const auto start = [](const SemanticToken& each) { return each.range.begin; };
  std::ranges::stable_sort(tokens, {}, start);
  tokens.erase(std::ranges::unique(tokens, {}, start).begin(), tokens.end());
  return tokens;
}

}  // namespace core
