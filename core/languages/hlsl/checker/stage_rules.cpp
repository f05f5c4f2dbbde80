// What a stage needs, and what it cannot do. DXC finds the latter in optimised code, so it is reported only
// where no optimiser can drop it: in the entry point's own statements, under no condition.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/lvalues.hpp"
#include "core/model/target_traits.hpp"

namespace core::hlsl {
namespace {

using enum SyntaxKind;

void check_stage_attributes(const ItemCheck& check, const EntryPoint& entry) {
  const Function& own = check.source().functions[*check.item().function];
  const TokenRange where = token_of(last_name_of(name_in(check.item().node)));
  // A prototype may have them.
  if (check.symbols()[own.symbol].first != own.symbol) return;
  const Qualifier* threads = own.qualifiers.find("numthreads");
  if (entry.stage == Stage::compute && threads == nullptr)
    check.report(where, "a compute shader needs the size of its groups: put [numthreads(8, 8, 1)] before '{}'",
                 entry.name);
  if (entry.stage == Stage::geometry && !own.qualifiers.has("maxvertexcount"))
    check.report(where, "a geometry shader needs a bound on its output: put [maxvertexcount(3)] before '{}'",
                 entry.name);

  if (entry.stage != Stage::compute || threads == nullptr || threads->arguments.size() != 3 ||
      !traits_of(check.source().options().target).takes_dxil())
    return;
  constexpr std::uint64_t most_threads = 1024;
  constexpr std::uint64_t most_in_z = 64;
  std::uint64_t total = 1;
  for (const std::optional<std::uint64_t>& size : threads->arguments)
    total *= std::min(size.value_or(1), most_threads + 1);
  if (total == 0 || total > most_threads || threads->arguments.back() > most_in_z)
    check.report(threads->tokens, "a group has 1 to {} threads, and at most {} in z: change its size",
                 most_threads, most_in_z);
}

/// Empty unless it is a call of a built-in function or method.
std::string_view intrinsic_called(const ItemCheck& check, SyntaxNode node) {
  const Reference* callee = node.is(call) ? check.body().reference_of(node) : nullptr;
  const auto is_builtin = [&check](SymbolId id) { return check.symbols().is_builtin(id); };
  return callee != nullptr && !callee->symbols().empty() && std::ranges::all_of(callee->symbols(), is_builtin)
             ? last_name_of(node).token().text
             : "";
}

/// `value` is needed, and so is what it is put together from.
void check_no_derivatives(const ItemCheck& check, SyntaxNode value, Stage stage) {
  const std::string_view called = intrinsic_called(check, value);
  const bool samples = is_one_of(called, {"Sample", "SampleBias", "SampleCmp"});
  if (samples) {
    check.report(token_of(last_name_of(value)), "a {} shader has no derivatives, which '{}' needs: use {}",
                 core::name_of(stage), called, called == "SampleCmp" ? "SampleCmpLevelZero" : "SampleLevel");
    return;
  }
  const bool keeps_parts = value.is(parenthesized) || value.is(arguments) ||
                           (value.is(member) && check.type_of(value.child(0))->is(TyKind::numeric) &&
                            value.child(0).is(call) && !check.body().is_type(value.child(0).child(0))) ||
                           (value.is(call) && check.body().is_type(value.child(0)) &&
                            is_same_type(check.type_of(value), check.type_of(check.item().node))) ||
                           (value.is(binary) && is_one_of(operator_after(value.child(0)), {"+", "-"}));
  if (!keeps_parts) return;
  for (const SyntaxNode part : value.children()) check_no_derivatives(check, part, stage);
}

void check_atomic(const ItemCheck& check, SyntaxNode node) {
  const std::string_view called = intrinsic_called(check, node);
  if (!called.starts_with("Interlocked") || !node.child(0).is(name)) return;
  const SyntaxNode target = node.child(1).child(0);
  const Symbol* variable =
      target && root_of(check, target).is(name) ? check.body().symbol_of(root_of(check, target)) : nullptr;
  if (variable != nullptr && variable->is(SymbolKind::local))
    check.report(target,
                 "'{}' needs memory that threads share, and '{}' is a local: use a RW resource, or a "
                 "groupshared variable",
                 called, variable->name);
}

}  // namespace

void check_stage_rules(const ItemCheck& check, const EntryPoint& entry) {
  check_stage_attributes(check, entry);
  const bool has_no_pixels = entry.stage && *entry.stage != Stage::fragment && *entry.stage <= Stage::mesh;
  for (const SyntaxNode statement : check.body().block().children()) {
    if (statement.is(expression_statement)) check_atomic(check, statement.child(0));
    if (statement.is(jump_statement) && statement.token().is("discard") && has_no_pixels)
      check.report(token_of(statement), "only a pixel shader can discard: use 'return'");
    if (statement.is(return_statement) && has_no_pixels && *entry.stage < Stage::fragment)
      check_no_derivatives(check, statement.child(0), *entry.stage);
    if (mentions(statement.tokens(), {"return"})) return;
  }
}

}  // namespace core::hlsl
