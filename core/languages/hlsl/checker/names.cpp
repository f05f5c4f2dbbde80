// Names that mean nothing, or the wrong kind of thing, and members and swizzles that a type lacks.
#include <algorithm>

#include "core/base/suggestion.hpp"
#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/attributes.hpp"
#include "core/languages/hlsl/checker/foreign_names.hpp"
#include "core/languages/hlsl/checker/item_check.hpp"
#include "core/languages/hlsl/checker/types.hpp"
#include "core/sema/dialect.hpp"

namespace core::hlsl {
namespace {

using enum SyntaxKind;

/// Those in `scopes` that could be a slip for `word`. The nearest declarations come first.
std::vector<std::string_view> names_in(const SymbolTable& symbols, std::span<const ScopeId> scopes,
                                       std::string_view word, bool wants_type) {
  std::vector<std::string_view> found;
  const auto add = [&](std::string_view candidate) {
    const bool is_near = candidate.size() + 3 > word.size() && candidate.size() < word.size() + 8;
    if (is_near && candidate != word && candidate != "operator" && !candidate.starts_with("__"))
      found.push_back(candidate);
  };
  if (!wants_type && std::ranges::contains(scopes, ScopeId::builtins)) symbols.visit_deferred_names(add);
  symbols.visit_symbols([&](SymbolId, const Symbol& symbol) {
    const bool suits = wants_type ? symbol.is_type() : !symbol.is(SymbolKind::block);
    if (suits && std::ranges::contains(scopes, symbol.scope)) add(symbol.name);
  });
  std::ranges::reverse(found);
  return found;
}

/// The scopes around a name, with those of the locals whose blocks it is in.
std::vector<ScopeId> scopes_around(const ItemCheck& check, const Reference& use) {
  const SymbolTable& symbols = check.symbols();
  std::vector<ScopeId> scopes;
  for (ScopeId scope = check.item().scope; scope != ScopeId::none; scope = symbols[scope].parent)
    scopes.push_back(scope);
  for (const Reference& each : check.body().references()) {
    const SyntaxNode around = each.node.ancestor(block);
    if (each.is_declaration && each.token < use.token && (!around || around.range().contains(use.token)))
      add_unique(scopes, symbols[each.symbol].scope);
  }
  return scopes;
}

/// The local of that name that was last declared before it, in a block that has ended.
const Reference* ended_local(const ItemCheck& check, const Reference& use) {
  const auto found = std::ranges::find_last_if(check.body().references(), [&](const Reference& each) {
    const Symbol& symbol = check.symbols()[each.symbol];
    return each.is_declaration && each.token < use.token && symbol.is(SymbolKind::local) &&
           symbol.name == use.node.token().text;
  });
  return found.empty() ? nullptr : &found.front();
}

bool is_namespace_of_dxc(std::string_view word) { return is_one_of(word, {"vk", "dx", "std", "hlsl"}); }

bool is_called(SyntaxNode node) {
  if (node.parent().is(path) || node.parent().is(member)) {
    if (node.parent().last_child() != node) return false;
    node = node.parent();
  }
  return node.parent().is(call) && node.parent().child(0) == node;
}

void report_undeclared(const ItemCheck& check, const Reference& use) {
  const std::string_view word = use.node.token().text;
  const TokenRange where = token_of(use.node);
  if (word == "this") {
    check.report(where, "'this' is only in a struct's methods");
    return;
  }
  // Vulkan may be only a guess at a target, and its build often brings macros of its own.
  if (use.node.ancestor(attribute).first_token().is("vk") && uppercase(word) == word) {
    check
        .report(
            where,
            R"('{}' is not defined, so this attribute is not checked. If your build defines it, add it to "defines" in shadelens.json)",
            word)
        .kind = ProblemKind::checks_limited;
    return;
  }
  if (const Reference* local = ended_local(check, use)) {
    const SourceRange declared = local->node.token().range;
    Mistake& mistake = check.report(where, "'{}' of line {} is out of scope here: declare it further out", word,
                                    declared.file->line_of(declared.begin));
    // A loop's variable used to outlive its loop.
    const auto is_loop_variable = [&](const Reference& each) {
      return each.is_declaration && each.node.token().is(word) && each.node.parent().parent().is(for_statement);
    };
    if (std::ranges::any_of(check.body().references(), is_loop_variable)) mistake.since = since::hlsl_2021;
    return;
  }
  const bool is_type = use.node.parent().is(type) && !use.node.parent().parent().is(template_arguments);
  std::vector<std::string_view> choices = names_in(check.symbols(), scopes_around(check, use), word, is_type);
  choices.append_range(names("float", "float2", "float3", "float4", "float3x3", "float4x4", "int", "int2",
                             "int3", "int4", "uint", "uint2", "uint3", "uint4", "half", "half2", "half3",
                             "half4", "bool", "double", "void"));
  const std::string_view advice = advice_for(word);
  Mistake& mistake =
      check.report(where, "'{}' is not declared{}", word,
                   advice.empty() ? did_you_mean(word, choices, ": declare it, or include its file")
                                  : fmt::format(": in HLSL, use {}", advice));
  mistake.since = is_from_direct3d_9(word) ? since::dxc : 0;
  mistake.cause = Cause::undeclared_name;
  mistake.subject = word;
}

void report_no_member(const ItemCheck& check, SyntaxNode node, std::string_view owner,
                      std::span<const ScopeId> scopes) {
  const std::string_view word = node.token().text;
  const std::vector<std::string_view> choices = names_in(check.symbols(), scopes, word, false);
  check.report(token_of(node), "'{}' has no member '{}'{}", owner, word,
               did_you_mean(word, choices, ": check its type, and the member's name"));
}

void check_missing_member(const ItemCheck& check, SyntaxNode node, const Ty& owner) {
  const std::string_view word = node.token().text;
  if (!is_understood(owner, check.symbols())) return;
  if (is_builtin_record(owner, check.symbols()) && is_known_to_dxc(word)) return;
  if (owner->is(TyKind::record)) {
    if (const std::optional<std::vector<ScopeId>> scopes = member_scopes(owner, check.symbols()))
      report_no_member(check, node, name_of(owner), *scopes);
  } else if (!owner->is(TyKind::numeric)) {
    std::string_view cure = "it has none at all";
    if (owner->is(TyKind::array))
      cure = lowercase(word) == "length" ? "keep its length in a constant" : "index the array first";
    Mistake& mistake = check.report(token_of(node), "'{}' has no member '{}': {}", name_of(owner), word, cure);
    if (word == "Length") mistake.since = since::strict_dxc;
  } else if (owner->shape.kind == TypeKind::matrix) {
    check.report(token_of(node), "'{}' has no '{}': its elements go from '_m00' to '_m{}{}'", name_of(owner),
                 word, owner->shape.rows - 1, owner->shape.columns - 1);
  } else if (word.size() > 4 && word.find_first_not_of("xyzwrgba") == std::string_view::npos) {
    check.report(token_of(node), "'{}' picks more than four components: shorten it", word);
  } else {
    const std::size_t size = owner->shape.rows;
    check.report(token_of(node), "'{}' has no '{}': use letters from '{}', or else from '{}'", name_of(owner),
                 word, std::string_view{"xyzw"}.substr(0, size), std::string_view{"rgba"}.substr(0, size));
  }
}

/// `node` follows a `::`.
void check_missing_segment(const ItemCheck& check, SyntaxNode node) {
  const std::span<const SyntaxNode> segments = node.parent().children();
  const SyntaxNode before = std::ranges::find(segments, node)[-1];
  const Symbol* owner = check.body().symbol_of(before);
  // Each DXC has more in its own namespaces.
  if (owner == nullptr || is_namespace_of_dxc(segments.front().token().text) || check.is_template()) return;
  if (owner->is(SymbolKind::name_space) || owner->is(SymbolKind::enumeration)) {
    report_no_member(check, node, owner->name, std::array{owner->members});
  } else if (owner->is(SymbolKind::record) && owner->template_parameters.empty()) {
    check_missing_member(check, node, owner->type);
  }
}

void check_declared_in_time(const ItemCheck& check, const Reference& use) {
  const SymbolTable& symbols = check.symbols();
  const auto is_late = [&](SymbolId id) {
    return !symbols.is_own(id) && !symbols[id].is_specialization &&
           symbols[id].first >= check.item().visible_end;
  };
  if (use.symbols().empty() || !std::ranges::all_of(use.symbols(), is_late)) return;
  const Symbol& symbol = symbols[use.symbol];
  const ReadOptions& options = check.source().options();
  if (options.dialect->builtin_type(symbol.name, options).lowered) return;
  check.report(token_of(use.node), "'{}' is used before it is declared: {}", symbol.name,
               symbol.is(SymbolKind::function) ? "move it up, or add a prototype" : "move its declaration up");
}

/// DXC does not look at the arguments of an attribute that it passes over.
bool is_passed_over(SyntaxNode node) {
  const SyntaxNode around = node.ancestor(attribute);
  const Attribute* known = around ? find_attribute(spell(around.child(label).tokens())) : nullptr;
  return around &&
         (known == nullptr || known->site == AttributeSite::loop || known->site == AttributeSite::branch);
}

}  // namespace

std::string did_you_mean(std::string_view word, std::span<const std::string_view> choices,
                         std::string_view otherwise) {
  const std::string_view meant = closest(word, choices);
  return meant.empty() ? std::string{otherwise} : fmt::format(": did you mean '{}'?", meant);
}

void check_reference(const ItemCheck& check, const Reference& reference) {
  const SyntaxNode node = reference.node;
  const SyntaxNode parent = node.parent();
  if (!node.is(name)) return;
  const bool is_qualified = (parent.is(member) || parent.is(path)) && parent.child(0) != node;
  // A template's calls are looked up again beside the types of their arguments.
  const bool may_be_found_later = check.is_template() && is_called(node);
  if (reference.resolution != Resolution::unresolved) {
    if (!is_qualified && !may_be_found_later) check_declared_in_time(check, reference);
    return;
  }
  // The argument of `__has_feature` is no name.
  if (is_passed_over(node) || node.ancestor(call).first_token().text.starts_with("__")) return;
  if (is_qualified) {
    parent.is(path) ? check_missing_segment(check, node)
                    : check_missing_member(check, node, check.type_of(parent.child(0)));
    return;
  }
  const auto is_open = [&check](SyntaxNode argument) { return !check.type_of(argument)->is_known(); };
  if (may_be_found_later && (!parent.is(call) || std::ranges::any_of(parent.child(1).children(), is_open)))
    return;
  const std::string_view word = node.token().text;
  const bool is_namespace = parent.is(path) && is_namespace_of_dxc(word);
  if (is_namespace || (is_known_to_dxc(word) && (advice_for(word).empty() || !is_called(node)))) return;
  // It may be a member of a base that we cannot see into.
  const Symbol& owner = check.symbols()[check.symbols()[check.item().scope].owner];
  if (owner.is(SymbolKind::record) && !check.is_template() && !member_scopes(owner.type, check.symbols()))
    return;
  report_undeclared(check, reference);
}

void check_swizzle(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode letters = node.child(1);
  if (node.token_at(node.child(0).range().end).is("->")) {
    check.report(TokenRange{node.child(0).range().end, letters.range().begin}, "HLSL has no pointers: use '.'");
    return;
  }
  const Reference* reference = check.body().reference_of(node);
  if (reference == nullptr || reference->resolution != Resolution::intrinsic) return;
  std::string word{letters.token().text};
  if (word.starts_with('_') && word.contains('m') &&
      std::ranges::count(word, 'm') != std::ranges::count(word, '_'))
    check.report(letters, "'{}' mixes two ways to count: use '_m00' throughout, or '_11'", word);
  constexpr std::string_view glsl_letters = "stpq";
  if (!glsl_letters.contains(word.front())) return;
  for (char& letter : word) letter = std::string_view{"xyzw"}[glsl_letters.find(letter)];
  check.report(letters, "'{}' is a swizzle of GLSL's: in HLSL, use '{}'", letters.token().text, word);
}

void check_value(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode parent = node.parent();
  const bool is_operand = is_expression(parent.kind()) && !parent.is(path) && !parent.is(size_of) &&
                          !parent.is(parenthesized) && !(parent.is(member) && parent.child(0) != node) &&
                          !((parent.is(call) || parent.is(index)) && parent.child(0) == node);
  const bool is_given = parent.is(arguments) || parent.is(condition) || parent.is(return_statement) ||
                        (parent.is(initializer) && parent.parent().is(declarator));
  const Reference* reference = is_operand || is_given ? check.body().reference_of(node) : nullptr;
  if (reference == nullptr || node.ancestor(attribute) || last_name_of(node).token().is("operator")) return;
  const SymbolTable& symbols = check.symbols();
  const Symbol& symbol = symbols[reference->symbol];
  const std::string_view word = last_name_of(node).token().text;
  if (reference->symbol != SymbolId::none && symbol.is(SymbolKind::function)) {
    check.report(node, "'{}' is a function: call it, with its arguments in parentheses", word);
  } else if (reference->resolution == Resolution::builtin_type ||
             (symbol.is_type() && symbol.previous == SymbolId::none)) {
    check.report(node, "'{}' is a type, and a value is needed here: {}", word,
                 parent.is(member) && symbol.is_type() ? "use '::' for its members" : "name a variable");
  }
}

}  // namespace core::hlsl
