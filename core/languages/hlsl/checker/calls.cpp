// Calls of functions and methods, and constructors.
#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/lvalues.hpp"
#include "core/languages/hlsl/checker/types.hpp"

namespace core::hlsl {
namespace {

std::span<const SyntaxNode> arguments_of(SyntaxNode call) { return call.child(1).children(); }

std::string parameter_name(const Symbol& function, std::size_t position) {
  const std::string_view word = function.parameters[position].node.child(SyntaxKind::declarator).token().text;
  return word.empty() ? fmt::format("parameter {} of '{}'", position + 1, function.name)
                      : fmt::format("'{}' of '{}'", word, function.name);
}

void check_constructor(const ItemCheck& check, SyntaxNode call) {
  const Ty& made = check.type_of(call.child(0));
  const std::span<const SyntaxNode> parts = arguments_of(call);
  if (!is_understood(made, check.symbols())) return;
  if (!made->is(TyKind::numeric)) {
    // With one argument it is a cast.
    if (parts.size() != 1 && !made->is(TyKind::nothing) &&
        !(parts.empty() && is_builtin_record(made, check.symbols())))
      check.report(call.child(0), "'{}' has no constructor: initialize a variable with a list in braces",
                   name_of(made));
    return;
  }
  std::uint64_t given = 0;
  for (const SyntaxNode part : parts) {
    const std::optional<std::uint64_t> count = scalar_count(check.type_of(part));
    if (!count) {
      if (has_no_components(check.type_of(part))) check_conversion(check, part, made, "the constructor makes");
      return;
    }
    given += *count;
  }
  const std::uint32_t wanted = made->shape.size();
  // An enumerator alone is cast.
  if (given == wanted || (given == 1 && check.type_of(parts.front())->declaration != SymbolId::none)) return;
  const std::string cure = parts.size() == 1 && (given == 1 || given > wanted)
                               ? fmt::format("cast it, as in ({})value", name_of(made))
                               : add_or_drop(given, wanted);
  check.report(call, "'{}' takes {} component{}, and has {} here: {}", name_of(made), wanted,
               wanted == 1 ? "" : "s", given, cure);
}

void report_count(const ItemCheck& check, SyntaxNode call, std::span<const Misfit> misfits) {
  std::set<std::size_t> counts;
  for (const Misfit& misfit : misfits) {
    const Symbol& function = check.symbols()[misfit.function];
    counts.insert_range(
        std::views::iota(std::size_t{function.required_arguments}, function.parameters.size() + 1));
  }
  std::vector<std::string> texts{
      std::from_range, counts | std::views::transform([](std::size_t count) { return std::to_string(count); })};
  const std::string last = texts.back();
  texts.pop_back();
  const Symbol& simplest = check.symbols()[std::ranges::min(misfits, {}, [&check](const Misfit& each) {
                                             return check.symbols()[each.function].required_arguments;
                                           }).function];
  std::vector<std::string_view> parameters;
  for (const ParameterType& each : simplest.parameters | std::views::take(simplest.required_arguments))
    parameters.push_back(each.node.child(SyntaxKind::declarator).token().text);
  const bool means_atan2 = simplest.name == "atan" && arguments_of(call).size() == 2;
  check.report(token_of(last_name_of(call)), "'{}' takes {}{} argument{}, and has {} here: write {}",
               simplest.name, texts.empty() ? "" : join(texts, ", ") + " or ", last,
               texts.empty() && last == "1" ? "" : "s", arguments_of(call).size(),
               means_atan2 ? "atan2(y, x)" : fmt::format("{}({})", simplest.name, join(parameters, ", ")));
}

/// A built-in function brings its operands to one numeric type. Empty when DXC may find one that we did not.
SyntaxNode odd_operand(const ItemCheck& check, SyntaxNode call) {
  std::optional<TypeKind> kind;
  for (const SyntaxNode argument : arguments_of(call)) {
    const Ty& type = check.type_of(argument);
    if (is_no_number(type, check.symbols())) return argument;
    const bool is_thin =
        type->shape.kind == TypeKind::matrix && (type->shape.rows == 1 || type->shape.columns == 1);
    if (!is_vector_or_matrix(type) || is_thin || last_name_of(call).token().is("select")) continue;
    if (std::exchange(kind, type->shape.kind).value_or(type->shape.kind) != type->shape.kind) return argument;
  }
  return {};
}

/// Our prices are DXC's for what they allow, and may forbid more. So each refusal is asked about again.
void check_unmatched(const ItemCheck& check, SyntaxNode call, std::span<const Misfit> all) {
  const SymbolTable& symbols = check.symbols();
  const auto is_doubtful = [&](const Misfit& each) {
    return symbols[each.function].node.child(SyntaxKind::parameters).has_error();
  };
  if (all.empty() || std::ranges::any_of(all, is_doubtful)) return;
  std::vector<Misfit> misfits{std::from_range, all};
  std::erase_if(misfits, [](const Misfit& each) { return each.kind == Misfit::Kind::count; });
  if (misfits.empty()) return report_count(check, call, all);

  std::vector<Mistake> reasons;
  const ItemCheck trial = check.reporting_to(reasons);
  // The function that takes the most arguments is likeliest to be the one that was meant.
  std::ranges::stable_sort(misfits, std::greater{}, &Misfit::argument);
  for (const Misfit& misfit : misfits) {
    const Symbol& function = symbols[misfit.function];
    if (misfit.kind == Misfit::Kind::argument) {
      if (!check_conversion(trial, arguments_of(call)[misfit.argument], misfit.wanted,
                            parameter_name(function, misfit.argument) + " is"))
        return;
      continue;
    }
    const SyntaxNode odd = symbols.is_builtin(misfit.function) ? odd_operand(check, call) : SyntaxNode{};
    if (!odd) return;
    trial.report(odd, "'{}' cannot take '{}' here: give it scalars, or vectors or matrices of one kind",
                 function.name, name_of(check.type_of(odd)));
  }
  const unsigned version = std::ranges::max(reasons | std::views::transform(&Mistake::since));
  check.report(reasons.front().tokens, "{}", reasons.front().message).since = version;
}

void check_outputs(const ItemCheck& check, SyntaxNode call, std::span<const SymbolId> callees) {
  const SymbolTable& symbols = check.symbols();
  const Symbol& function = symbols[callees.front()];
  for (std::size_t position = 0; position < arguments_of(call).size(); ++position) {
    const SyntaxNode argument = arguments_of(call)[position];
    const auto writes_it = [&](SymbolId id) {
      return position < symbols[id].parameters.size() && symbols[id].parameters[position].is_output;
    };
    if (!std::ranges::all_of(callees, writes_it)) continue;
    const std::string parameter = parameter_name(function, position);
    if (Mistake* mistake = check_writable(check, argument, parameter + " is an output, and cannot write to")) {
      // Of a built-in function, DXC may notice only when it generates the code.
      if (symbols.is_builtin(callees.front()))
        mistake->if_reached = check.item().function.value_or(check.source().functions.size());
      continue;
    }
    const Ty& wanted = function.parameters[position].type;
    const Ty& given = check.type_of(argument);
    if (callees.size() == 1 && !symbols.is_builtin(callees.front()) && wanted->is(TyKind::numeric) &&
        given->is(TyKind::numeric) && given->shape.size() > wanted->shape.size())
      check.report(argument, "{} writes '{}', and this is '{}': pass one of that size", parameter,
                   name_of(wanted), name_of(given));
  }
}

/// What the notation of the built-ins cannot say.
void check_intrinsic(const ItemCheck& check, SyntaxNode call, const Symbol& function) {
  for (const auto& [argument, parameter] : std::views::zip(arguments_of(call), function.parameters)) {
    const Ty& given = check.type_of(argument);
    if (!is_vector_or_matrix(given)) continue;
    const bool is_matrix = given->shape.rows > 1 && given->shape.columns > 1;
    // The built-ins of a texture with one dimension take a vector of one component, which a longer one is cut
    // to.
    const bool is_scalar = parameter.type->is(TyKind::numeric) &&
                           parameter.type->shape.kind == TypeKind::scalar &&
                           !name_of(check.type_of(call.child(0).child(0))).contains("1D");
    std::string_view wanted;
    if (is_scalar || parameter.node.first_token().is("__component") ||
        parameter.node.child(SyntaxKind::type).first_token().is("Size")) {
      wanted = "a scalar";
    } else if (function.name == "cross" && (is_matrix || given->shape.size() < 3)) {
      wanted = "a vector of three components";
    } else if (is_matrix && is_one_of(function.name, {"dot", "length", "distance", "normalize", "reflect",
                                                      "refract", "faceforward"})) {
      wanted = "a vector";
    }
    if (wanted.empty()) continue;
    check.report(argument, "{} is {}, and this is '{}': pass one of that shape",
                 parameter_name(function, &parameter - function.parameters.data()), wanted, name_of(given));
    return;
  }
}

void check_recursion(const ItemCheck& check, SyntaxNode call, const Reference& callee) {
  const std::optional<std::uint32_t> self = check.item().function;
  if (!self || !callee.is_certain_call || check.is_template() ||
      check.symbols()[callee.symbol].first != check.symbols()[check.source().functions[*self].symbol].first)
    return;
  check.report(call, "'{}' calls itself, which no shader can: use a loop", last_name_of(call).token().text)
      .if_reached = self;
}

}  // namespace

void check_call(const ItemCheck& check, SyntaxNode call) {
  const SymbolTable& symbols = check.symbols();
  const TokenIndex last = call.range().end - 2;
  if (call.token_at(last).is(",")) {
    check.report(TokenRange{last, last + 1}, "expected an argument after ','");
    return;
  }
  if (check.body().is_type(call.child(0))) return check_constructor(check, call);
  const Reference* callee = check.body().reference_of(call);
  if (callee == nullptr || callee->symbols().empty() || !symbols[callee->symbol].is(SymbolKind::function)) {
    const Ty& called = check.type_of(call.child(0));
    const auto has_operators = [&symbols](ScopeId scope) {
      return symbols.newest(scope, "operator") != SymbolId::none;
    };
    const std::optional<std::vector<ScopeId>> scopes = member_scopes(called, symbols);
    if (called->is(TyKind::numeric) || called->is(TyKind::array) ||
        (scopes && std::ranges::none_of(*scopes, has_operators)))
      check.report(call.child(0),
                   "this is a value of type '{}', and no function: drop the parentheses, or rename what hides "
                   "the function",
                   name_of(called));
    return;
  }
  // Each DXC has more in its own namespaces, and a template's call is looked up again in each instance.
  const auto is_open = [&check](SyntaxNode argument) { return !check.type_of(argument)->is_known(); };
  const bool is_vulkans = symbols.is_builtin(callee->symbol) &&
                          symbols.prefix_of(symbols[callee->symbol].scope).starts_with("vk::");
  if (is_vulkans || (check.is_template() && std::ranges::any_of(arguments_of(call), is_open))) return;

  const std::span<const UnmatchedCall> unmatched = check.body().unmatched_calls();
  if (const auto found = std::ranges::find(unmatched, call, &UnmatchedCall::node); found != unmatched.end())
    return check_unmatched(check, call, found->misfits);
  check_outputs(check, call, callee->symbols());
  if (!symbols.is_builtin(callee->symbol)) return check_recursion(check, call, *callee);
  if (callee->symbols().size() == 1) check_intrinsic(check, call, symbols[callee->symbol]);
}

}  // namespace core::hlsl
