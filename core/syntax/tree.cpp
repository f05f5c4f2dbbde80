#include "core/syntax/tree.hpp"

#include <algorithm>

namespace core {

Tokens SyntaxNode::tokens() const {
  return range().empty() ? Tokens{} : tree_->tokens_.subspan(data().begin, data().end - data().begin);
}

SyntaxNode SyntaxNode::ancestor(SyntaxKind kind) const {
  SyntaxNode node = parent();
  while (node && !node.is(kind)) node = node.parent();
  return node;
}

SyntaxNode SyntaxNode::child(std::size_t position) const {
  return position < data().child_count ? children()[position] : SyntaxNode{};
}

SyntaxNode SyntaxNode::child(SyntaxKind kind) const {
  for (const SyntaxNode each : children()) {
    if (each.is(kind)) return each;
  }
  return {};
}

std::uint32_t SyntaxNode::first_id() const {
  SyntaxNode first = *this;
  while (first.child(0)) first = first.child(0);
  return first.id_;
}

std::vector<SyntaxNode> SyntaxNode::descendants() const {
  std::vector<SyntaxNode> all;
  for (std::uint32_t id = first_id(); tree_ != nullptr && id <= id_; ++id) all.emplace_back(tree_, id);
  return all;
}

SyntaxNode SyntaxNode::node_at(TokenIndex index) const {
  if (!range().contains(index)) return {};
  const auto all = children();
  const auto first = std::ranges::upper_bound(all, index, {}, [](SyntaxNode each) { return each.range().end; });
  const SyntaxNode inner = first == all.end() ? SyntaxNode{} : first->node_at(index);
  return inner ? inner : *this;
}

std::span<const SyntaxNode> segments_of(const SyntaxNode& node) {
  if (node.is(SyntaxKind::name)) return {&node, 1};
  return node.is(SyntaxKind::path) ? node.children() : std::span<const SyntaxNode>{};
}

SyntaxNode name_in(SyntaxNode node) {
  const SyntaxNode name = node.child(SyntaxKind::name);
  return name ? name : node.child(SyntaxKind::path);
}

SyntaxNode last_name_of(SyntaxNode node) {
  if (node.is(SyntaxKind::call)) node = node.child(0);
  if (node.is(SyntaxKind::member)) node = node.last_child();
  if (node.is(SyntaxKind::path)) node = node.last_child();
  return node.is(SyntaxKind::name) ? node : SyntaxNode{};
}

std::string spell_path(SyntaxNode name_or_path) {
  std::string text;
  for (const SyntaxNode segment : segments_of(name_or_path)) {
    if (segment.range().begin != name_or_path.range().begin) text += "::";
    text += segment.token().text;
  }
  return text;
}

SyntaxNode declaration_of(SyntaxNode declared) {
  return declared.is(SyntaxKind::declarator) ? declared.parent() : declared;
}

SyntaxNode without_parentheses(SyntaxNode expression) {
  while (expression.is(SyntaxKind::parenthesized)) expression = expression.child(0);
  return expression;
}

Operator operator_at(const Token& first, const Token& second) {
  if (first.kind != TokenKind::punctuation) return {};
  if (first.is(">") && !second.after_space) {
    if (second.is(">")) return {">>", 2};
    if (second.is(">=")) return {">>=", 2};
  }
  if (first.is("<<") && second.is("=")) return {"<<=", 2};
  return {first.text};
}

std::string_view operator_after(SyntaxNode operand) {
  return operator_at(operand.next_token(), operand.token_at(operand.range().end + 1)).text;
}

}  // namespace core
