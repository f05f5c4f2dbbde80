// A resource is kept if the entry point always writes to it, or if what it always writes or returns depends on
// it. This follows straight-line code forward, and stops at the first statement that it does not understand.
//
// An optimiser can cancel a term against itself, as in `x - x`. So each value has what it may depend on, beside
// what it is sure to, and a source stays sure only while no other operand may have it too.
#include "core/languages/hlsl/evident_use.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/text.hpp"
#include "core/sema/body.hpp"

namespace core {
namespace {

/// Resources, uniforms and the entry point's inputs.
using Origins = std::set<SymbolId>;

struct Dependence {
  Origins sure;                    // of every component
  std::optional<Origins> at_most;  // empty when it may be anything
  bool is_nonzero_constant = false;

  [[nodiscard]] bool may_have(SymbolId origin) const { return !at_most || at_most->contains(origin); }
  [[nodiscard]] bool may_be_zero() const { return sure.empty() && !is_nonzero_constant; }
};

Dependence dependence_on(SymbolId origin) { return {{origin}, Origins{origin}}; }

Dependence sum_of(const Dependence& one, const Dependence& other) {
  Dependence sum;
  std::ranges::copy_if(one.sure, std::inserter(sum.sure, sum.sure.end()),
                       [&](SymbolId id) { return !other.may_have(id); });
  std::ranges::copy_if(other.sure, std::inserter(sum.sure, sum.sure.end()),
                       [&](SymbolId id) { return !one.may_have(id); });
  if (one.at_most && other.at_most) sum.at_most.emplace(*one.at_most).insert_range(*other.at_most);
  return sum;
}

/// One run through one function.
class StraightLine {
 public:
  StraightLine(const Declarations& source, const Function& function, Origins& kept, std::size_t& fuel)
      : source_(&source), body_(&body_of(source, function)), kept_(&kept), fuel_(&fuel) {}

  /// Gives what it returns. With no `arguments` it is the entry point.
  Dependence run(const std::optional<std::vector<Dependence>>& arguments) {
    if (body_->block().has_error() || !body_->is_complete()) return {};
    for (const auto& [position, each] :
         body_->declaration().child(parameters).children() | std::views::enumerate) {
      const SymbolId id = body_->symbols().declared_by(each.child(declarator));
      if (!arguments && !has_keyword(each, "out")) values_[id] = dependence_on(id);
      if (arguments && position < std::ssize(*arguments)) values_[id] = (*arguments)[position];
    }
    for (const SyntaxNode statement : body_->block().children()) {
      if (statement.is(return_statement))
        return is_pure(statement) ? value_of(statement.child(0)) : Dependence{};
      if (!step(statement)) break;
    }
    return {};
  }

 private:
  using enum SyntaxKind;

  /// Whether it changes nothing, and is sure to end.
  [[nodiscard]] bool is_pure(SyntaxNode code) const {
    return std::ranges::none_of(code.descendants(), [this](SyntaxNode node) {
      if (node.is(assignment) || is_one_of(node.token().text, {"++", "--"})) return true;
      if (!node.is(call) || body_->is_type(node.child(0))) return false;
      const Symbol* callee = body_->symbol_of(node);
      return callee == nullptr || std::ranges::any_of(callee->parameters, &ParameterType::is_output) ||
             (node.child(0).is(member) && !body_->symbols().is_builtin(callee->first));
    });
  }

  /// False when what follows it cannot be vouched for.
  bool step(SyntaxNode statement) {
    if (statement.is(if_statement)) {
      const std::optional<Number> test = body_->value_of(statement.child(0)).and_then(&Constant::scalar);
      return statement.children().size() == 2 && test && !test->is_true();
    }
    if (statement.is(variables)) {
      if (!is_pure(statement) || has_keyword(statement, "static")) return false;
      for (const SyntaxNode each : statement.children()) {
        if (each.is(declarator))
          values_[body_->symbols().declared_by(each)] = value_of(each.child(initializer).child(0));
      }
      return true;
    }
    const SyntaxNode write = statement.child(0);
    if (!statement.is(expression_statement) || !write.is(assignment)) return false;
    const SyntaxNode target = write.child(0);
    if (operator_after(target) != "=" || !is_pure(target) || !is_pure(write.child(1))) return false;
    Dependence value = value_of(write.child(1));
    if (const SymbolId written = target.is(index) ? resource_named(target.child(0)) : SymbolId::none;
        written != SymbolId::none) {
      kept_->insert(written);
      kept_->insert_range(value.sure);
      return true;
    }
    const Reference* local = target.is(name) ? body_->reference_of(target) : nullptr;
    if (local != nullptr && values_.contains(local->symbol)) values_[local->symbol] = std::move(value);
    return local != nullptr && values_.contains(local->symbol);
  }

  [[nodiscard]] SymbolId resource_named(SyntaxNode node) const {
    const Symbol* symbol = node.is(name) ? body_->symbol_of(node) : nullptr;
    const bool is_resource = symbol != nullptr && symbol->is(SymbolKind::variable) && !symbol->is_static &&
                             symbol->type->lowered->kind == TypeKind::resource;
    return is_resource ? symbol->first : SymbolId::none;
  }

  Dependence value_of(SyntaxNode node) {
    node = without_parentheses(node);
    if (const std::optional<Number> constant = body_->value_of(node).and_then(&Constant::scalar))
      return {.at_most = Origins{}, .is_nonzero_constant = constant->is_true()};
    switch (node.kind()) {
      case name: return value_of_name(node);
      case member: return value_of(node.child(0));
      case index: return read_of(node.child(0), {});
      case binary: return value_of_binary(node);
      case call: return value_of_call(node);
      default: return {};
    }
  }

  [[nodiscard]] Dependence value_of_name(SyntaxNode node) const {
    const Reference* reference = body_->reference_of(node);
    if (reference == nullptr) return {};
    if (const auto known = values_.find(reference->symbol); known != values_.end()) return known->second;
    const Symbol& symbol = body_->symbols()[reference->symbol];
    const bool is_uniform = (symbol.block != SymbolId::none && !symbol.is_static) ||
                            (resource_named(node) != SymbolId::none &&
                             symbol.type->lowered->resource.kind == ResourceKind::uniform_buffer);
    return is_uniform ? dependence_on(reference->symbol) : Dependence{};
  }

  [[nodiscard]] Dependence read_of(SyntaxNode resource, SyntaxNode sampler) const {
    Origins read{resource_named(resource), resource_named(sampler)};
    if (resource_named(resource) == SymbolId::none) return {};
    read.erase(SymbolId::none);
    return {read, read};
  }

  Dependence value_of_binary(SyntaxNode node) {
    Dependence left = value_of(node.child(0));
    for (std::size_t at = 1; at < node.children().size(); ++at) {
      const std::string_view op = operator_after(node.child(at - 1));
      const Dependence right = value_of(node.child(at));
      // A template's operands have no type yet, and a product of integers can overflow to zero.
      const Ty& type = body_->type_of(node);
      const bool multiplies = op == "*" && type->is(TyKind::numeric) && type->component.is_floating() &&
                              !left.may_be_zero() && !right.may_be_zero();
      if (op != "+" && op != "-" && !multiplies) return {};
      const bool doubles =
          at == 1 && op == "+" && spell(node.child(0).tokens()) == spell(node.child(1).tokens());
      left = doubles ? Dependence{left.sure, left.at_most} : sum_of(left, right);
    }
    return left;
  }

  Dependence value_of_call(SyntaxNode node) {
    const Reference* callee = body_->reference_of(node);
    const std::span<const SyntaxNode> given = node.child(1).children();
    if (callee == nullptr || callee->resolution != Resolution::symbol || given.empty()) return {};
    const SymbolTable& symbols = source_->symbols();
    if (symbols.is_builtin(callee->symbol)) {
      const bool reads =
          node.child(0).is(member) && is_one_of(symbols[callee->symbol].name,
                                                {"Load", "Sample", "SampleLevel", "SampleGrad", "SampleBias"});
      return reads ? read_of(node.child(0).child(0), given.front()) : Dependence{};
    }
    if (body_->symbols().is_own(callee->symbol)) return {};
    // With no namesake, it is no overload and has no specialization.
    const Symbol& function = symbols[callee->symbol];
    const bool is_alone =
        function.previous == SymbolId::none && symbols.newest(function.scope, function.name) == callee->symbol;
    const auto is_number = [this](SyntaxNode each) { return body_->type_of(each)->is(TyKind::numeric); };
    if (!function.is(SymbolKind::function) || !is_alone || !function.index ||
        !std::ranges::all_of(given, is_number) || *fuel_ == 0)
      return {};
    --*fuel_;
    std::vector<Dependence> arguments;
    for (const SyntaxNode each : given) {
      arguments.push_back(value_of(each));
      arguments.back().is_nonzero_constant = false;  // it may be rounded to an integer
    }
    // The call may be under a condition.
    Origins written;
    return StraightLine{*source_, source_->functions[*function.index], written, *fuel_}.run(arguments);
  }

  const Declarations* source_;
  const Body* body_;
  Origins* kept_;
  std::size_t* fuel_;  // calls that may still be followed
  std::map<SymbolId, Dependence> values_;
};

}  // namespace

void add_evident_use(const Evidence& evidence, ShaderFacts& facts) {
  const Declarations& source = *evidence.declarations;
  if (evidence.compiled == nullptr || evidence.compiled->has_failed() || !facts.doubt.empty()) return;
  const SymbolTable& symbols = source.symbols();
  for (EntryUse& use : facts.uses) {
    const auto function = std::ranges::find(source.functions, use.name_range, &Function::name_range);
    if (use.is_proven || use.is_redefined || !use.resources || function == source.functions.end()) continue;
    Origins kept;
    std::size_t fuel = 64;
    kept.insert_range(StraightLine{source, *function, kept, fuel}.run(std::nullopt).sure);
    for (const SymbolId id : kept) {
      if (id >= symbols.end()) continue;
      const Symbol& holder = symbols[symbols[id].block != SymbolId::none ? symbols[id].block : id];
      for (const std::size_t index : *use.resources) {
        Resource& resource = facts.resources[index];
        if (resource.name_range != holder.name_token().range || resource.name != holder.name) continue;
        add_unique(use.evident, index);
        resource.used = true;
      }
    }
  }
}

}  // namespace core
