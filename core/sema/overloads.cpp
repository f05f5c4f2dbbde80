// Each candidate has its template parameters deduced and each argument's conversion priced. The cheapest wins.
// Where our prices may not be the compiler's, several are kept: a wrong callee would give a wrong answer.
#include "core/sema/overloads.hpp"

#include <algorithm>
#include <expected>
#include <numeric>
#include <ranges>

#include "core/sema/conversions.hpp"

namespace core {
namespace {

/// Finds the arguments of one function's own template parameters.
class Deduction {
 public:
  Deduction(Resolver& resolver, SymbolId function, Bindings& bindings)
      : resolver_(&resolver),
        function_(&resolver.symbols()[function]),
        is_builtin_(resolver.symbols().is_builtin(function)),
        bindings_(&bindings) {}

  /// False when the arguments contradict the parameters' shapes or constraints.
  bool run(const Call& call) {
    const std::vector<SymbolId>& own = function_->template_parameters;
    if (own.empty()) return call.template_arguments.empty();
    // In a call of itself, the parameters start anew.
    std::erase_if(*bindings_,
                  [&own](const Binding& each) { return std::ranges::contains(own, each.parameter); });
    for (const auto& [parameter, argument] : std::views::zip(own, call.template_arguments))
      bindings_->push_back({parameter, argument});
    fixed_ = bindings_->size();
    for (const auto& [parameter, argument] : std::views::zip(function_->parameters, call.arguments)) {
      if (!match(parameter.type, argument, parameter.is_output)) return false;
    }
    for (Binding& binding : *bindings_ | std::views::drop(fixed_)) {
      if (!constrain(binding)) return false;
    }
    for (const SymbolId parameter : own) {
      if (argument_for(parameter, *bindings_)) continue;
      const Ty fallback = resolver_->default_of(parameter, *bindings_);
      bindings_->push_back({parameter, fallback ? fallback : unknown_ty()});
    }
    return true;
  }

 private:
  bool match(const Ty& pattern, const Ty& argument, bool is_output) {
    if (!pattern->is_dependent) return true;
    if (pattern->is(TyKind::parameter)) return bind(pattern->declaration, argument, is_output);
    if (!argument->is_known()) {
      for (const Ty& part : pattern->arguments) match(part, unknown_ty(), is_output);
      return !pattern->element || match(pattern->element, unknown_ty(), is_output);
    }
    if (pattern->is(TyKind::dependent)) return match_numeric(*pattern, *argument);
    if (pattern->element && argument->element && !match(pattern->element, argument->element, is_output))
      return false;
    if (pattern->members != argument->members) return true;
    return std::ranges::all_of(std::views::zip(pattern->arguments, argument->arguments), [&](const auto& pair) {
      return match(std::get<0>(pair), std::get<1>(pair), is_output);
    });
  }

  /// `vector<T, N>` or `matrix<T, R, C>`.
  bool match_numeric(const SemanticType& pattern, const SemanticType& argument) {
    if (pattern.arguments.empty()) return true;
    if (!argument.is(TyKind::numeric)) return false;
    const bool has_shape = argument.shape.kind == pattern.shape.kind;
    const std::array sizes{argument.shape.rows, argument.shape.columns};
    for (const auto& [dimension, size] : std::views::zip(pattern.arguments | std::views::drop(1), sizes)) {
      if (!dimension->is(TyKind::parameter) || !is_open(dimension->declaration)) continue;
      if (!has_shape && !argument_for(dimension->declaration, *bindings_)) return false;
      if (has_shape) bind(dimension->declaration, Resolver::value_type(size), false);
    }
    return match(pattern.arguments.front(), resolver_->builtins().numeric(argument.component), false);
  }

  /// Whether it is the function's own, and was not written in the call.
  [[nodiscard]] bool is_open(SymbolId parameter) const {
    return std::ranges::contains(function_->template_parameters, parameter) &&
           !std::ranges::contains(*bindings_ | std::views::take(fixed_), parameter, &Binding::parameter);
  }

  bool bind(SymbolId parameter, Ty argument, bool is_output) {
    if (!is_open(parameter)) return true;
    if (!argument->is_known()) argument = unknown_ty();
    const auto earlier = std::ranges::find(*bindings_, parameter, &Binding::parameter);
    if (earlier == bindings_->end()) {
      bindings_->push_back({parameter, std::move(argument)});
      if (is_output) written_.push_back(parameter);
    } else if (!earlier->argument->is(TyKind::value) && !std::ranges::contains(written_, parameter)) {
      // A built-in brings all its operands to one type, unless it writes to one.
      if (!is_builtin_ && !earlier->argument->component.is_literal) return true;
      const bool are_known = earlier->argument->is_known() && argument->is_known();
      earlier->argument = common_type(earlier->argument, argument, resolver_->builtins());
      return !are_known || earlier->argument->is_known();
    }
    return true;
  }

  bool constrain(Binding& binding) {
    const Constraint constraint = resolver_->symbols()[binding.parameter].constraint;
    const SemanticType& type = *binding.argument;
    if (!type.is(TyKind::numeric)) return constraint == Constraint::none || !type.is_known();
    Component component = type.component;
    const bool is_bool = component.scalar == Scalar::boolean;
    if (constraint == Constraint::floating && !component.is_floating())
      component = {Scalar::float32, false, component.is_literal};
    if (constraint == Constraint::integer && component.is_floating()) component = {Scalar::int32};
    if ((constraint == Constraint::integer || constraint == Constraint::numeric) && is_bool)
      component = {Scalar::int32};
    if (constraint == Constraint::boolean) component = {Scalar::boolean};
    if (!is_builtin_) component.is_literal = false;
    if (component != type.component) binding.argument = resolver_->builtins().numeric(component, type.shape);
    return true;
  }

  Resolver* resolver_;
  const Symbol* function_;
  bool is_builtin_;
  Bindings* bindings_;
  std::size_t fixed_ = 0;  // so many of the bindings are not deduced
  std::vector<SymbolId> written_;
};

/// Whether `base` is among the bases of `type`, at any depth.
bool derives_from(Resolver& resolver, const Ty& type, const Ty& base, std::size_t& fuel) {
  const SymbolTable& symbols = resolver.symbols();
  if (type->members == ScopeId::none) return false;
  for (SymbolId id = symbols.newest(type->members, ""); id != SymbolId::none && fuel > 0;
       id = symbols[id].previous) {
    --fuel;
    const Ty next = resolver.type_of(Found{id, type}, {});
    if (next->members == base->members || derives_from(resolver, next, base, fuel)) return true;
  }
  return false;
}

/// Empty when there is no such conversion.
std::optional<std::uint64_t> conversion_cost(Resolver& resolver, const Ty& from, const Ty& to, bool is_output) {
  if (!from->is_known() || !to->is_known()) return 0;
  if (from->is(TyKind::numeric) && to->is(TyKind::numeric)) {
    const Conversions conversions = resolver.typing().conversions;
    return is_output && conversions == Conversions::widening ? numeric_cost(*to, *from, conversions)
                                                             : numeric_cost(*from, *to, conversions);
  }
  if (is_same_type(from, to)) return 0;
  if (from->is(TyKind::array) && to->is(TyKind::array)) {
    const bool are_sized = from->lowered->length.value_or(0) > 0 && to->lowered->length.value_or(0) > 0;
    if (are_sized && from->lowered->length != to->lowered->length) return std::nullopt;
    return conversion_cost(resolver, from->element, to->element, false);
  }
  if (!to->is(TyKind::record)) return std::nullopt;
  // Two instances of one template, of which we could not work out an argument.
  const auto is_open = [](const Ty& type) {
    return !std::ranges::all_of(type->arguments, &SemanticType::is_known);
  };
  if (from->members == to->members) return is_open(from) || is_open(to) ? std::optional{0U} : std::nullopt;
  std::size_t fuel = limits::nesting;
  return derives_from(resolver, from, to, fuel) ? std::optional{1U} : std::nullopt;
}

/// `is_certain` is cleared when a parameter's type is unknown, since any argument then seems to fit.
std::expected<Callee, Misfit> price(Resolver& resolver, const Found& found, const Call& call,
                                    const Context& context, bool& is_certain) {
  const Symbol& function = resolver.symbols()[found.symbol];
  const std::size_t count = call.arguments.size();
  if (count < function.required_arguments || (count > function.parameters.size() && !function.is_variadic))
    return std::unexpected{Misfit{found.symbol}};
  Callee callee{found.symbol, bindings_of(found, context)};
  if (!Deduction{resolver, found.symbol, callee.bindings}.run(call))
    return std::unexpected{Misfit{found.symbol, Misfit::Kind::deduction}};
  bool knows_all = true;
  for (const auto& [parameter, argument] : std::views::zip(function.parameters, call.arguments)) {
    Ty wanted = parameter.type->is(TyKind::parameter)
                    ? argument_for(parameter.type->declaration, callee.bindings)
                    : nullptr;
    if (!wanted)
      wanted = resolver.resolve_again(parameter.type, parameter.node.child(SyntaxKind::declarator), function,
                                      callee.bindings);
    const std::optional<std::uint64_t> cost = conversion_cost(resolver, argument, wanted, parameter.is_output);
    const bool goes_both_ways =
        parameter.is_output &&
        std::ranges::contains(parameter.node.tokens(), std::string_view{"inout"}, &Token::text);
    if (!cost || (goes_both_ways && !conversion_cost(resolver, argument, wanted, false)))
      return std::unexpected{Misfit{found.symbol, Misfit::Kind::argument, callee.costs.size(), wanted}};
    callee.costs.push_back(*cost);
    knows_all &= wanted->is_known() || wanted->is(TyKind::any);
  }
  callee.costs.resize(count);
  is_certain &= knows_all;
  return callee;
}

bool is_cheaper(const Callee& one, const Callee& other, Conversions conversions) {
  const auto sum = [](const Callee& callee) {
    return std::ranges::fold_left(callee.costs, std::uint64_t{0}, std::plus{});
  };
  const bool is_never_worse = std::ranges::equal(one.costs, other.costs, std::less_equal{});
  return sum(one) < sum(other) && (conversions == Conversions::scored || is_never_worse);
}

}  // namespace

std::vector<Callee> choose_overloads(Resolver& resolver, std::span<const Found> candidates, const Call& call,
                                     const Context& context) {
  const SymbolTable& symbols = resolver.symbols();
  bool is_certain = std::ranges::all_of(call.arguments, &SemanticType::is_known);
  std::vector<Callee> viable;
  for (const Found& found : candidates) {
    if (auto callee = price(resolver, found, call, context, is_certain)) viable.push_back(std::move(*callee));
  }
  if (viable.empty()) return viable;

  // Of equals, the shader's own wins, then one that is no template, and of built-ins the first.
  const auto rank = [&symbols](const Callee& each) {
    return std::pair{symbols.is_builtin(each.symbol), !symbols[each.symbol].template_parameters.empty()};
  };
  const auto beats = [&](const Callee& one, const Callee& other) {
    if (one.costs != other.costs) return is_cheaper(one, other, resolver.typing().conversions);
    return rank(one) < rank(other) ||
           (rank(one) == rank(other) && rank(one).first && one.symbol < other.symbol);
  };
  const Callee* best = &viable.front();
  for (const Callee& each : viable) {
    if (beats(each, *best)) best = &each;
  }
  std::vector<Callee> chosen{*best};
  for (const Callee& each : viable) {
    // We do not know whether an argument can be written to.
    const bool has_same_outputs =
        std::ranges::equal(symbols[best->symbol].parameters | std::views::take(call.arguments.size()),
                           symbols[each.symbol].parameters | std::views::take(call.arguments.size()), {},
                           &ParameterType::is_output, &ParameterType::is_output);
    if (&each != best && (!is_certain || !has_same_outputs || !beats(*best, each))) chosen.push_back(each);
  }
  const bool is_exact =
      std::ranges::all_of(best->costs, std::logical_not{}) &&
      std::ranges::none_of(call.arguments, [](const Ty& each) { return each->component.is_literal; });
  // A template may have a specialization.
  chosen.front().is_certain =
      is_certain && symbols[best->symbol].template_parameters.empty() && (is_exact || candidates.size() == 1);
  return chosen;
}

std::vector<Misfit> misfits_of(Resolver& resolver, std::span<const Found> candidates, const Call& call,
                               const Context& context) {
  std::vector<Misfit> misfits;
  bool is_certain = false;
  for (const Found& found : candidates) {
    if (auto callee = price(resolver, found, call, context, is_certain); !callee)
      misfits.push_back(std::move(callee.error()));
  }
  return misfits;
}

}  // namespace core
