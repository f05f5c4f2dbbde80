#include "core/ide/rename/usage.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/ide/rename/written_file.hpp"
#include "core/sema/dialect.hpp"

namespace core::renaming {
namespace {

/// Of a name that the checker did not look up.
Sense sense_by_syntax(const Declarations& source, const Body* checked, TokenIndex token) {
  using enum SyntaxKind;
  if (checked != nullptr && !checked->is_complete()) return Sense::unknown;
  SyntaxNode node = checked != nullptr ? checked->node_at(token) : SyntaxNode{};
  for (const TreeRef& tree : source.trees) node = node ? node : tree->root().node_at(token);
  if (node.is(ignored)) {
    const bool names_module = std::ranges::any_of(node.tokens() | std::views::take(2), [](const Token& each) {
      return is_one_of(each.text, {"import", "__include", "module", "implementing"});
    });
    return names_module ? Sense::label : Sense::unknown;
  }
  const bool is_label = std::ranges::contains(
      std::array{keyword, label, semantic, layout_qualifier, register_binding, register_part, packoffset,
                 qualifiers, accessor, jump_statement, literal},
      node.kind());
  return is_label ? Sense::label : Sense::unknown;
}

/// Whether a call may go to the shader's function or to the built-in one that it overloads.
bool may_call_either(const Declarations& source, const Reference& reference, const Symbol& callee) {
  const SymbolTable& symbols = source.symbols();
  if (reference.is_declaration || reference.is_certain_call || !callee.is(SymbolKind::function) ||
      (callee.scope != ScopeId::global && callee.scope != ScopeId::builtins))
    return false;
  return symbols[symbols.newest(ScopeId::builtins, callee.name)].is(SymbolKind::function) &&
         symbols[symbols.newest(ScopeId::global, callee.name)].is(SymbolKind::function);
}

/// The declaration that holds its qualifiers.
SyntaxNode qualified_node_of(const Symbol& symbol) {
  return symbol.node.is(SyntaxKind::record) ? symbol.node.parent().parent() : declaration_of(symbol.node);
}

/// A node of a work graph, or an output to one. Without `[NodeID]`, its name is the node's.
bool names_graph_node(const Symbol& symbol) {
  const auto has_word = [](SyntaxNode declaration, std::string_view word) {
    return std::ranges::any_of(declaration.child(SyntaxKind::qualifiers).tokens(),
                               [word](const Token& each) { return lowercase(each.text) == word; });
  };
  const SyntaxNode own = qualified_node_of(symbol);
  const bool is_output =
      symbol.is(SymbolKind::parameter) && (spell(own.child(SyntaxKind::type).tokens()).contains("NodeOutput") ||
                                           symbol.type->lowered->name.contains("NodeOutput"));
  return has_word(is_output ? own.ancestor(SyntaxKind::function) : own, "\"node\"") && !has_word(own, "nodeid");
}

}  // namespace

TokenIndex name_index_of(const Symbol& symbol) {
  return (symbol.node.is(SyntaxKind::function) ? last_name_of(name_in(symbol.node)) : symbol.node)
      .token_index();
}

Usage usage_at(const Declarations& source, TokenIndex token) {
  if (!source.token(token).is_name()) {
    const Symbol& function =
        source.symbols()[source.symbols().newest(ScopeId::global, name_at(source.tokens, token))];
    return function.node ? Usage{Sense::declared, {name_index_of(function)}} : Usage{};
  }
  const Body* body = body_at(source, token);
  const Reference* reference = body != nullptr ? body->reference_at(token) : nullptr;
  if (reference == nullptr) return {.sense = sense_by_syntax(source, body, token), .body = body};
  Usage usage{.body = body, .declares = reference->is_declaration ? reference->symbol : SymbolId::none};
  if (reference->resolution == Resolution::unresolved) return usage;
  for (const SymbolId id : reference->symbols()) {
    const Symbol& symbol = body->symbols()[id];
    if (may_call_either(source, *reference, symbol)) return {.body = body};
    if (!body->symbols().is_builtin(id) && symbol.node) usage.declarations.push_back(name_index_of(symbol));
  }
  usage.sense = usage.declarations.empty() ? Sense::builtin : Sense::declared;
  return usage;
}

SyntaxNode extent_of(const Usage& declaration) {
  const SymbolTable& symbols = declaration.body->symbols();
  const SyntaxNode list = symbols[declaration.declares].node.parent();
  if (list.is(SyntaxKind::template_parameters)) return list.parent();
  return symbols.is_own(declaration.declares) ? declaration.body->declaration() : SyntaxNode{};
}

std::string why_name_is_fixed(const Declarations& source, const Usage& declaration) {
  const SymbolTable& symbols = declaration.body->symbols();
  const Symbol& symbol = symbols[declaration.declares];
  const Grammar& grammar = source.options().dialect->grammar();
  const bool is_global = symbol.scope == ScopeId::global;
  if (is_one_of(symbol.name, {"operator", "__init", "__subscript"}) ||
      (grammar.has_interface_blocks && symbol.name.starts_with("gl_")) ||
      (symbol.is(SymbolKind::name_space) && is_global &&
       symbols[symbols.newest(ScopeId::builtins, symbol.name)].is(SymbolKind::name_space)))
    return "it is built into the language. Only a name that the project chose can be renamed";
  if (symbol.is(SymbolKind::function) && is_global && symbol.name == "main")
    return "compilers look for the entry point by that name. If your build can name another, edit both by hand";
  if (names_graph_node(symbol))
    return fmt::format(R"(a work graph finds the node by that name. First give it [NodeID("{}")])",
                       symbol.name);
  const SyntaxNode qualified = qualified_node_of(symbol);
  if (has_keyword(qualified, "export") || (grammar.has_generics && has_keyword(qualified, "extern")))
    return "it is linked by name to code that this shader does not read. Edit both sides by hand";
  if (grammar.has_generics && symbol.is(SymbolKind::record) && symbol.name.ends_with("Attribute"))
    return "as an attribute it is written without its ending. Edit it by hand";
  return {};
}

bool is_builtin_name(std::string_view name, const ReadOptions& options) {
  return options.dialect->builtin_type(name, options).lowered ||
         options.dialect->builtins().symbols->newest(ScopeId::builtins, name) != SymbolId::none;
}

bool may_be_builtin_member(std::string_view name, const Dialect& dialect) {
  const auto is_made_of = [name](std::string_view letters) {
    return name.find_first_not_of(letters) == std::string_view::npos;
  };
  if (name.size() <= 4 && (is_made_of("xyzw") || is_made_of("rgba") || is_made_of("stpq"))) return true;
  if ((name.starts_with('_') && is_made_of("_m01234")) || name == dialect.typing().length_method) return true;
  return std::ranges::any_of(dialect.builtin_texts(), [name](std::string_view text) {
    TextArena arena;
    int braces = 0;
    int parentheses = 0;
    for (const Token& token : text.contains(name) ? lex(text, nullptr, arena) : std::vector<Token>{}) {
      braces += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
      parentheses += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
      if (token.is(name) && braces > 0 && parentheses == 0) return true;
    }
    return false;
  });
}

}  // namespace core::renaming
