// Variables, members, parameters and the types that they are written with.
#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/hlsl/checker/flow.hpp"
#include "core/languages/hlsl/checker/types.hpp"

namespace core::hlsl {
namespace {

using enum SyntaxKind;

bool is_field(SyntaxNode declaration) { return declaration.parent().parent().is(record); }

bool is_local(const ItemCheck& check, SyntaxNode declaration) {
  return check.is_in_body(declaration) && declaration.is(variables) && !declaration.parent().is(members);
}

/// Empty when the keyword may stand there.
std::string_view proper_place(const ItemCheck& check, std::string_view word, SyntaxNode declaration) {
  if (declaration.is(parameter)) return word == "static" || word == "extern" ? "a variable" : "";
  if (!declaration.is(variables)) return {};
  if (is_one_of(word, {"in", "out", "inout"})) return "a parameter";
  if (word == "groupshared" && (is_field(declaration) || is_local(check, declaration)))
    return "a global variable";
  if (!is_local(check, declaration)) return {};
  if (word == "uniform" || word == "extern") return "a global variable";
  return is_one_of(word, {"linear", "centroid", "nointerpolation", "noperspective"}) ? "an input or an output"
                                                                                     : "";
}

void check_keyword(const ItemCheck& check, SyntaxNode node) {
  const std::string_view word = node.token().text;
  const SyntaxNode declaration = node.parent().parent();
  if (!node.parent().is(qualifiers)) return;
  if (const std::string_view place = proper_place(check, word, declaration); !place.empty()) {
    check.report(node, "'{}' can only be on {}: remove it, or move the declaration", word, place);
    return;
  }
  const Ty& written = check.type_of(declaration.child(type));
  if ((word == "row_major" || word == "column_major") && written->is(TyKind::numeric) &&
      written->shape.kind != TypeKind::matrix)
    check.report(node, "'{}' is only for a matrix, and this is '{}': remove it", word, name_of(written)).since =
        since::dxc;
  if (word == "const" && is_field(declaration) && declaration.is(variables) &&
      !has_keyword(declaration, "static"))
    check.report(node, "a member cannot be const: remove the word, or make it static too").since = since::dxc;
}

/// The scalars in a list, at any depth.
std::optional<std::uint64_t> scalars_listed(const ItemCheck& check, SyntaxNode node) {
  if (!node.is(list)) return scalar_count(check.type_of(node));
  std::uint64_t sum = 0;
  for (const SyntaxNode part : node.children()) {
    const std::optional<std::uint64_t> count = scalars_listed(check, part);
    if (!count) return std::nullopt;
    sum += *count;
  }
  return sum;
}

void check_list(const ItemCheck& check, SyntaxNode node, const Ty& wanted, std::string_view variable) {
  const bool is_unsized = wanted->lowered->is_unsized_array();
  const std::optional<std::uint64_t> given = scalars_listed(check, node);
  const std::optional<std::uint64_t> size = scalar_count(is_unsized ? wanted->element : wanted);
  if (!given || size.value_or(0) == 0 || (is_unsized ? *given % *size == 0 : given == size)) return;
  const std::uint64_t needed = is_unsized ? ((*given / *size) + 1) * *size : *size;
  const std::string cure = *given <= 1 && !is_unsized
                               ? fmt::format("to fill it with one value, write ({})0", name_of(wanted))
                               : add_or_drop(*given, needed);
  check.report(node, "'{}' takes {} scalar{}, and this list has {}: {}", variable, needed,
               needed == 1 ? "" : "s", *given, cure);
}

bool is_reserved(std::string_view word) {
  return is_one_of(
      word, {"auto",        "bool",     "break",     "case",   "catch",    "cbuffer",   "char",    "class",
             "const",       "continue", "default",   "delete", "discard",  "do",        "double",  "else",
             "enum",        "explicit", "export",    "false",  "float",    "for",       "friend",  "goto",
             "groupshared", "if",       "in",        "inout",  "int",      "interface", "line",    "linear",
             "long",        "mutable",  "namespace", "new",    "out",      "point",     "private", "protected",
             "public",      "register", "return",    "shared", "short",    "signed",    "sizeof",  "static",
             "struct",      "switch",   "this",      "throw",  "triangle", "true",      "try",     "typedef",
             "uniform",     "union",    "unsigned",  "using",  "virtual",  "void",      "while"});
}

void check_declarator(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode declaration = node.parent();
  const std::string_view word = node.token().text;
  const Ty& declared = check.type_of(node);
  const SyntaxNode value = node.child(initializer).child(0);
  if (!node.token() || declaration.is(constant_buffer)) return;
  const bool is_member =
      is_field(declaration) && declaration.is(variables) && !has_keyword(declaration, "static");
  if (is_reserved(word)) {
    check.report(token_of(node), "'{}' is a keyword: pick another name", word);
  } else if (declaration.is(type_definition)) {
    return;
  } else if (declared->is(TyKind::nothing)) {
    check.report(token_of(node), "'{}' cannot be void: give it a type", word);
  } else if (is_member && value) {
    check.report(value, "a member cannot have a default value: set it where the struct is made");
  } else if (is_member && !check.is_template() && declared->is(TyKind::record) &&
             check.symbols()[declared->declaration].node == declaration.parent().parent()) {
    check.report(token_of(node), "'{}' cannot hold itself: keep an index instead", name_of(declared));
  } else if (is_local(check, declaration) && node.child(semantic)) {
    check.report(node.child(semantic), "a local cannot have a semantic: remove it").since = since::dxc;
  } else if (is_local(check, declaration) && declared->lowered->is_unsized_array() && !value) {
    check.report(token_of(node), "'{}' has no length: put one in the brackets, or initialize it", word);
  } else if (value.is(list)) {
    check_list(check, value, declared, word);
  } else if (value && (check.is_in_body(node) || !declared->lowered->holds_resources)) {
    check_conversion(check, value, declared, fmt::format("'{}' is", word));
  }
}

void check_dimension(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode length = node.child(0);
  if (node.parent().is(type) && node.parent().parent().is(variables)) {
    check.report(node, "the brackets of an array go after its name: move them");
    return;
  }
  if (!length || node.parent().is(register_part)) return;
  const Symbol* named = length.is(name) ? check.body().symbol_of(length) : nullptr;
  const std::optional<Number> value = check.body().value_of(length).and_then(&Constant::scalar);
  if (named != nullptr && named->is(SymbolKind::variable) && named->is_const && !named->is_static) {
    check.report(length, "'{}' is a uniform, and a length must be a constant: make it static", named->name)
        .since = since::strict_dxc;
  } else if (varies(check, length) && !check.is_template()) {
    check.report(length, "the length of an array must be a constant: use a 'static const', or a macro");
  } else if (is_floating_point(check.type_of(length))) {
    check.report(length, "the length of an array must be an integer: cast it").since = since::dxc;
  } else if (value && !value->is_real() && !value->natural()) {
    check.report(length, "the length of an array cannot be negative: check how it is computed");
  }
}

void check_template_arguments(const ItemCheck& check, SyntaxNode node) {
  const SyntaxNode named = last_name_of(name_in(node));
  const Reference* reference = check.body().reference_of(named);
  if (reference == nullptr || reference->resolution != Resolution::symbol ||
      node.parent().is(template_arguments))
    return;
  const Symbol& symbol = check.symbols()[reference->symbol];
  if (!symbol.is(SymbolKind::record) || symbol.scope != ScopeId::builtins) return;
  const std::span<const SyntaxNode> given = named.child(template_arguments).children();
  const std::vector<SymbolId>& wanted = symbol.template_parameters;
  // Only what a shader reads has a default element.
  const bool needs_one = !wanted.empty() && (!check.symbols()[wanted.front()].node.child(initializer) ||
                                             symbol.name.starts_with("RW"));
  if (given.empty() && needs_one) {
    check.report(named, "'{0}' needs an argument: write {0}<...>", symbol.name);
  } else if (given.size() > wanted.size()) {
    check.report(given[wanted.size()], "'{}' takes {} in angle brackets: remove this", symbol.name,
                 wanted.empty() ? "nothing" : "no more");
  } else if (symbol.name == "ConstantBuffer" && check.type_of(given.front())->is(TyKind::numeric)) {
    check.report(given.front(), "a ConstantBuffer holds a struct: put this in one");
  }
}

void check_parameters(const ItemCheck& check, SyntaxNode node) {
  const TokenIndex last = node.range().end - 2;
  if (node.token_at(last).is(",")) check.report(TokenRange{last, last + 1}, "expected a parameter after ','");
  // A prototype may have the later ones' defaults.
  const SymbolId id = check.symbols().declared_by(node.parent());
  if (check.symbols()[id].first != id) return;
  const auto has_default = [](SyntaxNode each) {
    return static_cast<bool>(each.child(declarator).child(initializer));
  };
  const auto lacking = std::ranges::find_if_not(std::ranges::find_if(node.children(), has_default),
                                                node.children().end(), has_default);
  if (lacking != node.children().end())
    check.report(*lacking, "this follows a parameter that has a default: give it one too, or move it forward");
}

}  // namespace

void check_declaration(const ItemCheck& check, SyntaxNode node) {
  switch (node.kind()) {
    case keyword: return check_keyword(check, node);
    case declarator: return check_declarator(check, node);
    case dimension: return check_dimension(check, node);
    case type: return check_template_arguments(check, node);
    case parameters: return check_parameters(check, node);
    case function:
      if (node.child(block) && !node.parent().is(members))
        check.report(name_in(node),
                     "a function cannot be defined inside another: move it out, or close the one above");
      return;
    default: return;
  }
}

}  // namespace core::hlsl
