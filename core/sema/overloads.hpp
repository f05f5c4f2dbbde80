// Which function a call means.
#pragma once

#include "core/sema/body.hpp"
#include "core/sema/resolver.hpp"

namespace core {

struct Call {
  std::span<const Ty> template_arguments;  // as written
  std::span<const Ty> arguments;
};

struct Callee {
  SymbolId symbol = SymbolId::none;
  Bindings bindings;
  /// No function that we may have overlooked, or priced otherwise than the compiler, can fit better.
  bool is_certain = false;
  std::vector<std::uint64_t> costs;  // of converting each argument
};

/// The one of `candidates` that the call picks, or else all that it may pick, the likeliest first. An argument
/// of unknown type rules none out. Empty when none takes these arguments.
std::vector<Callee> choose_overloads(Resolver& resolver, std::span<const Found> candidates, const Call& call,
                                     const Context& context);

/// For candidates of which `choose_overloads` chose none.
std::vector<Misfit> misfits_of(Resolver& resolver, std::span<const Found> candidates, const Call& call,
                               const Context& context);

}  // namespace core
