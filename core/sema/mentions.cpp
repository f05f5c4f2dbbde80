#include "core/sema/mentions.hpp"

namespace core {

SyntaxNode syntax_at(const Declarations& source, const SourceRange& range) {
  const TokenIndex at = std::ranges::find(source.tokens, range, &Token::range) - source.tokens.begin();
  for (const TreeRef& tree : source.trees) {
    if (const SyntaxNode node = tree->root().node_at(at)) return node;
  }
  return {};
}

}  // namespace core
