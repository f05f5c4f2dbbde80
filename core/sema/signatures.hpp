// What an editor asks about a function beyond what a Body has noted.
#pragma once

#include "core/sema/body.hpp"

namespace core {

/// How well the arguments that have been typed suit a function. The best is first.
enum class Fit : std::uint8_t {
  all,       // of them convert
  finished,  // those before the one that is being typed do
  count,     // it has a parameter for the one that is being typed
  none,
};

struct Overload {
  SymbolId symbol = SymbolId::none;
  Bindings bindings;
  Fit fit = Fit::none;
  std::uint64_t cost = 0;  // of the conversions, for the first two fits
};

/// Every function that a `call` in `body` could become, in the order of their declarations: of a type, its
/// constructors. More arguments may follow, and the one at `active` may be missing or half typed.
std::vector<Overload> overloads_of_call(const Declarations& source, const Body& body, SyntaxNode call,
                                        std::size_t active);

/// What a `type` node in the declaration of `symbol` is, with these arguments for the templates around it.
Ty instantiated_type(const Declarations& source, const SymbolTable& symbols, const Symbol& symbol,
                     SyntaxNode type, const Bindings& bindings);

}  // namespace core
