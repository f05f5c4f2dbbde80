// One name that is declared twice in one scope.
#include <algorithm>

#include "core/languages/hlsl/checker/item_check.hpp"

namespace core::hlsl {
namespace {

bool is_value(const Symbol& symbol) {
  return symbol.kind >= SymbolKind::variable && symbol.kind <= SymbolKind::local;
}

bool is_template(const Symbol& symbol) {
  return !symbol.template_parameters.empty() || symbol.node.ancestor(SyntaxKind::template_declaration);
}

bool is_same_written_parameter(const ParameterType& one, const ParameterType& other) {
  // Some types that DXC tells apart are one to us, and differ only in name.
  return is_same_type(one.type, other.type) && name_of(one.type) == name_of(other.type) &&
         one.is_output == other.is_output &&
         has_keyword(one.node, "inout") == has_keyword(other.node, "inout") &&
         has_keyword(one.node, "groupshared") == has_keyword(other.node, "groupshared") &&
         (!one.is_output || has_keyword(one.node, "in") == has_keyword(other.node, "in"));
}

bool functions_clash(const Symbol& one, const Symbol& other) {
  if (one.name == "operator" || is_template(one) || is_template(other) ||
      !std::ranges::equal(one.parameters, other.parameters, is_same_written_parameter))
    return false;
  const bool differ_in_result =
      one.type->is_known() && other.type->is_known() && !is_same_type(one.type, other.type);
  return differ_in_result || (one.node.child(SyntaxKind::body) && other.node.child(SyntaxKind::body));
}

bool clash(const Symbol& one, const Symbol& other) {
  if (one.node == other.node ||
      (is_value(one) && one.node.parent().parent().is(SyntaxKind::template_declaration)))
    return false;
  if (one.is(SymbolKind::function) && other.is(SymbolKind::function)) return functions_clash(one, other);
  const auto is_defined_type = [](const Symbol& symbol) {
    return (symbol.is(SymbolKind::record) || symbol.is(SymbolKind::enumeration)) && !symbol.is_specialization &&
           symbol.node.child(SyntaxKind::members);
  };
  const auto is_ordinary = [](const Symbol& symbol) {
    return is_value(symbol) || symbol.is(SymbolKind::function);
  };
  return (is_ordinary(one) && is_ordinary(other)) || (is_defined_type(one) && is_defined_type(other));
}

void report_clash(const ItemCheck& check, const Reference& declaration, const Symbol& earlier,
                  unsigned version) {
  const SourceRange there = earlier.name_token().range;
  if (!there) return;
  const bool is_same_file = there.file == declaration.node.token().range.file;
  check
      .report(token_of(declaration.node), "'{}' is already declared at {}{}: rename or remove one of them",
              earlier.name, is_same_file ? "line " : fmt::format("{}:", there.file->path().name()),
              there.file->line_of(there.begin))
      .since = version;
}

}  // namespace

void check_redefinition(const ItemCheck& check, const Reference& declaration) {
  // So that a generated file with thousands of overloads stays quick to check.
  constexpr std::size_t most_compared = 256;
  const SymbolTable& symbols = check.symbols();
  const Symbol& symbol = symbols[declaration.symbol];
  SymbolId earlier = symbol.previous;
  for (std::size_t count = 0; earlier != SymbolId::none && count < most_compared; ++count) {
    if (!symbols.is_builtin(earlier) && clash(symbol, symbols[earlier]))
      return report_clash(check, declaration, symbols[earlier], 0);
    earlier = symbols[earlier].previous;
  }

  // A function's parameters, and a loop's variables, share their scope with its outermost block.
  const SyntaxNode block = declaration.node.parent().parent();
  if (!symbol.is(SymbolKind::local) || !block.is(SyntaxKind::block)) return;
  const bool is_in_loop = block.parent().is(SyntaxKind::for_statement);
  const SymbolId outer = symbols.newest(symbols[symbol.scope].parent, symbol.name);
  if (outer != SymbolId::none && (is_in_loop || !block.parent()))
    report_clash(check, declaration, symbols[outer], is_in_loop ? since::hlsl_2021 : since::dxc);
}

}  // namespace core::hlsl
