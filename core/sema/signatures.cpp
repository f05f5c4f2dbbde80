#include "core/sema/signatures.hpp"

#include "core/sema/overloads.hpp"

namespace core {
namespace {

/// A resolver whose new types go into a layer of its own, so that `below` stays as it is.
struct ScratchResolver {
  ScratchResolver(const Declarations& source, const SymbolTable& below)
      : symbols(std::shared_ptr<const SymbolTable>{std::shared_ptr<void>{}, &below}),
        resolver(symbols, source.options().dialect->builtins(), source.options(), budget, true) {}

  SymbolTable symbols;
  TokenBudget budget;
  Resolver resolver;
};

}  // namespace

Ty instantiated_type(const Declarations& source, const SymbolTable& symbols, const Symbol& symbol,
                     SyntaxNode type, const Bindings& bindings) {
  try {
    return ScratchResolver{source, symbols}.resolver.type_of(type, {symbol.context, bindings});
  } catch (const LimitExceeded&) {
    return unknown_ty();
  }
}

}  // namespace core
