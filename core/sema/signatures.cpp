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

/// The Body keeps only the overloads that the arguments pick, so the name is looked up again.
std::vector<Found> functions_named_by(SyntaxNode callee, const Body& body, Resolver& resolver,
                                      const Context& context) {
  const Reference* reference = body.reference_of(callee);
  if (reference == nullptr || reference->symbol == SymbolId::none) return {};
  if (body.is_type(callee)) return resolver.members_named(body.type_of(callee), "__init", Wanted::callee);
  const Symbol& picked = body.symbols()[reference->symbol];
  if (!picked.is(SymbolKind::function)) return {};
  std::vector<Found> found;
  if (callee.is(SyntaxKind::name)) found = resolver.look_up(picked.name, Wanted::callee, context);
  if (callee.is(SyntaxKind::member))
    found = resolver.members_named(body.type_of(callee.child(0)), picked.name, Wanted::callee);
  if (std::ranges::contains(found, reference->symbol, &Found::symbol)) return found;
  return resolver.members_named(picked.scope, picked.name, Wanted::callee);
}

/// With unknown types for the arguments that are still to come.
Overload fit_of(Resolver& resolver, const Found& found, Call call, std::size_t active, const Context& context) {
  const Symbol& function = resolver.symbols()[found.symbol];
  Overload overload{found.symbol, bindings_of(found, context)};
  const bool takes_none = function.parameters.empty() && active == 0 && call.arguments.empty();
  if (takes_none) overload.fit = Fit::all;
  if (takes_none || (active >= function.parameters.size() && !function.is_variadic)) return overload;
  const std::span<const Ty> typed = call.arguments;
  for (const Fit fit : {Fit::all, Fit::finished}) {
    std::vector<Ty> arguments{std::from_range,
                              fit == Fit::all ? typed : typed.first(std::min(active, typed.size()))};
    arguments.resize(std::max({arguments.size(), active + 1, std::size_t{function.required_arguments}}),
                     unknown_ty());
    call.arguments = arguments;
    const std::vector<Callee> callees = choose_overloads(resolver, {&found, 1}, call, context);
    if (callees.empty()) continue;
    return {found.symbol, callees.front().bindings, fit,
            std::ranges::fold_left(callees.front().costs, std::uint64_t{0}, std::plus{})};
  }
  overload.fit = Fit::count;
  return overload;
}

}  // namespace

std::vector<Overload> overloads_of_call(const Declarations& source, const Body& body, SyntaxNode call,
                                        std::size_t active) {
  const Item& item = source.items[*source.item_at(call.child(1).range().begin)];
  const Context context{.scope = item.scope, .visible_end = item.visible_end};
  std::vector<Ty> arguments;
  for (const SyntaxNode each : call.child(1).children()) arguments.push_back(body.type_of(each));
  // A `)` that is missing, or an argument that is, leaves an error with no tokens.
  for (auto last = call.child(1).children(); !last.empty() && last.back().range().empty(); arguments.pop_back())
    last = last.first(last.size() - 1);
  std::vector<Ty> template_arguments;
  if (!body.is_type(call.child(0))) {
    for (const SyntaxNode each : last_name_of(call).child(SyntaxKind::template_arguments).children())
      template_arguments.push_back(body.is_type(each) ? body.type_of(each) : unknown_ty());
  }

  std::vector<Overload> overloads;
  try {
    ScratchResolver scratch{source, body.symbols()};
    const std::vector<Found> functions = functions_named_by(call.child(0), body, scratch.resolver, context);
    for (const Found& found : functions)
      overloads.push_back(fit_of(scratch.resolver, found, {template_arguments, arguments}, active, context));
  } catch (const LimitExceeded&) {
    return {};
  }
  std::ranges::sort(overloads, {}, &Overload::symbol);
  return overloads;
}

Ty instantiated_type(const Declarations& source, const SymbolTable& symbols, const Symbol& symbol,
                     SyntaxNode type, const Bindings& bindings) {
  try {
    return ScratchResolver{source, symbols}.resolver.type_of(type, {symbol.context, bindings});
  } catch (const LimitExceeded&) {
    return unknown_ty();
  }
}

}  // namespace core
