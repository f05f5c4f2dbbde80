// What can be written to.
#include "core/languages/hlsl/checker/lvalues.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/types.hpp"

namespace core::hlsl {
namespace {

struct ReadOnly {
  std::string reason;  // with its cure; empty when it is writable, or may be
  unsigned since = 0;
};

bool repeats_component(std::string_view swizzle) {
  if (!swizzle.starts_with('_')) return std::set<char>{std::from_range, swizzle}.size() < swizzle.size();
  const std::vector<std::string_view> elements = split(swizzle.substr(1), '_');
  return std::set<std::string_view>{std::from_range, elements}.size() < elements.size();
}

/// An element of a resource is apart from the variable that names the resource.
bool is_part_of_value(const ItemCheck& check, SyntaxNode node) {
  if (!node.is(SyntaxKind::member) && !node.is(SyntaxKind::index)) return false;
  const Ty& whole = check.type_of(node.child(0));
  if (whole->is(TyKind::numeric) || whole->is(TyKind::array)) return true;
  const Symbol* field = node.is(SyntaxKind::member) ? check.body().symbol_of(node) : nullptr;
  return field != nullptr && !field->is_static && whole->is(TyKind::record) &&
         !is_builtin_record(whole, check.symbols());
}

ReadOnly of_variable(const Symbol& symbol, const Ty& type, const SymbolTable& symbols) {
  const SyntaxNode declaration = symbol.node.parent();
  if (symbol.is(SymbolKind::enumerator)) return {"it is a constant. Copy it to a variable"};
  if (!is_understood(type, symbols) || type->lowered->holds_resources || is_builtin_record(type, symbols))
    return {};
  const bool is_global = symbol.is(SymbolKind::variable) || symbol.block != SymbolId::none;
  // Attributes can put it in other memory.
  const bool is_uniform = is_global && !symbol.is_static && !has_keyword(declaration, "groupshared") &&
                          !declaration.child(SyntaxKind::qualifiers).child(SyntaxKind::attribute);
  if (is_uniform)
    return {fmt::format("'{}' is a uniform, which only the host sets. Copy it to a local{}", symbol.name,
                        symbol.block == SymbolId::none ? ", or make it static" : ""),
            since::strict_dxc};
  if (has_keyword(declaration, "const") && !has_keyword(declaration, "out") &&
      !has_keyword(declaration, "inout"))
    return {fmt::format("'{}' is const. Remove that word, or use a copy", symbol.name)};
  return {};
}

ReadOnly of_element(const Ty& resource, const SymbolTable& symbols) {
  if (!is_builtin_record(resource, symbols)) return {};
  const std::string_view name = symbols[resource->declaration].name;
  if (is_one_of(name, {"ConstantBuffer", "TextureBuffer"}))
    return {fmt::format("a {} is read-only. Copy the value to a local", name), since::strict_dxc};
  if (!name.starts_with("Texture") && !is_one_of(name, {"Buffer", "StructuredBuffer"})) return {};
  return {fmt::format("a {0} is read-only. Declare it as RW{0}", name)};
}

ReadOnly why_read_only(const ItemCheck& check, SyntaxNode target) {
  using enum SyntaxKind;
  const SyntaxNode whole = without_parentheses(target);
  const SyntaxNode root = root_of(check, whole);
  for (SyntaxNode part = whole; part != root; part = without_parentheses(part.child(0))) {
    const bool is_swizzle = part.is(member) && check.type_of(part.child(0))->is(TyKind::numeric);
    if (is_swizzle && check.type_of(part)->is_known() && repeats_component(part.child(1).token().text))
      return {"it names a component twice. Name each once"};
  }
  if (root.is(member) || root.is(index)) return of_element(check.type_of(root.child(0)), check.symbols());
  if (root.is(name) || root.is(path)) {
    const Symbol* symbol = check.body().symbol_of(root);
    return symbol != nullptr ? of_variable(*symbol, check.type_of(root), check.symbols()) : ReadOnly{};
  }
  // Pointers and the records of a work graph have a `Get` that gives a reference.
  const bool is_result = root.is(call) ? last_name_of(root) && !last_name_of(root).token().is("Get")
                                       : root.is(literal) || root.is(binary) || root.is(conditional) ||
                                             root.is(postfix) ||
                                             (root.is(unary) && !is_one_of(root.token().text, {"++", "--"}));
  return {is_result && root == whole && check.type_of(root)->is(TyKind::numeric)
              ? "it is a value, and no variable. Use a variable"
              : ""};
}

}  // namespace

Mistake* check_writable(const ItemCheck& check, SyntaxNode target, std::string_view action) {
  const ReadOnly refusal = why_read_only(check, target);
  if (refusal.reason.empty()) return nullptr;
  Mistake& mistake = check.report(target, "{} this: {}", action, refusal.reason);
  mistake.since = refusal.since;
  return &mistake;
}

SyntaxNode root_of(const ItemCheck& check, SyntaxNode expression) {
  expression = without_parentheses(expression);
  while (is_part_of_value(check, expression)) expression = without_parentheses(expression.child(0));
  return expression;
}

}  // namespace core::hlsl
