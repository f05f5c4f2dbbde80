// Code that reaches members by their names, and copies a struct whole to one of its own type, computes the same
// with any order and number of members. So each expression and each written type that a fix affects is judged
// by what its parent does with it. The harmless uses are listed, and any other is taken to be positional.
//
// Doubt counts against the edit: a name of unknown type is affected if some affected thing has that name, and
// so is text that did not parse.
#include "core/fixes/positional_use.hpp"

#include <algorithm>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/dialect.hpp"
#include "core/sema/file_scope.hpp"

namespace core {
namespace {

/// A struct or an array of them, as opposed to a buffer or a handle.
bool is_struct_data(const TypeRef& type) { return without_arrays(type)->kind == TypeKind::structure; }

/// Whether a value of `from` becomes a `to` with each member keeping its name: they are one struct, or `to` is
/// its base. Before HLSL 2021, a struct is also assigned to any other of the same shape.
bool converts_by_name(const Type& from, const Type& to) {
  if (from.element || to.element)
    return converts_by_name(from.element ? *from.element : from, to.element ? *to.element : to);
  if (from.kind != TypeKind::structure) return false;
  return (from.end == to.end && from.name == to.name) || (!from.fields.empty() && from.fields.front().is_base &&
                                                          converts_by_name(*from.fields.front().type, to));
}

/// In an `error`, or in an `ignored` that may compute something, as `static_assert` does and `import` does not.
const Token* unparsed_mention(SyntaxNode node, const AffectedTypes& affected) {
  const Tokens tokens = node.is(SyntaxKind::error) || node.is(SyntaxKind::ignored) ? node.tokens() : Tokens{};
  const auto computes = [](const Token& each) { return is_one_of(each.text, {"(", "{", "="}); };
  if (node.is(SyntaxKind::ignored) && std::ranges::none_of(tokens, computes)) return nullptr;
  const auto mention = std::ranges::find_if(tokens, [&affected](const Token& each) {
    return affected.type_names.contains(each.text) || affected.value_names.contains(each.text);
  });
  return mention != tokens.end() ? &*mention : nullptr;
}

/// It could take the size or the bytes of whatever it is given.
bool has_generic_operator(const SymbolTable& symbols) {
  return std::ranges::any_of(symbols.declared(), [&symbols](SymbolId id) {
    const auto is_open = [](const ParameterType& parameter) { return !parameter.type->is_known(); };
    return is_called_unnamed(symbols[id]) && std::ranges::any_of(symbols[id].parameters, is_open);
  });
}

/// The search of one item.
class PositionalSearch {
 public:
  PositionalSearch(const AffectedTypes& affected, const Declarations& source, ItemId item,
                   bool trusts_operators)
      : affected_(&affected),
        source_(&source),
        body_(&body_of(source, item)),
        trusts_operators_(trusts_operators) {
    for (const Reference& reference : body_->references()) {
      if (!reference.is_declaration && body_->symbols().is_own(reference.symbol))
        ++local_uses_[reference.symbol];
    }
  }

  [[nodiscard]] const Token* run() const {
    if (!body_->is_complete()) return &body_->declaration().first_token();
    const Token* use = first_in(body_->declaration());
    return use != nullptr ? use : first_in(body_->block());
  }

 private:
  using enum SyntaxKind;

  [[nodiscard]] const Dialect& dialect() const { return *source_->options().dialect; }
  [[nodiscard]] const TypeRef& lowered(SyntaxNode node) const { return body_->type_of(node)->lowered; }
  [[nodiscard]] bool is_in_block(SyntaxNode node) const { return node.tree() == body_->block().tree(); }

  [[nodiscard]] const Token* first_in(SyntaxNode node) const {
    // Those are items of their own.
    if (node.is(members) && !is_in_block(node) && !node.parent().is(enumeration)) return nullptr;
    if (const Token* mention = unparsed_mention(node, *affected_)) return mention;
    if (is_positional(node)) return &node.first_token();
    for (const SyntaxNode child : node.children()) {
      if (const Token* use = first_in(child)) return use;
    }
    return nullptr;
  }

  [[nodiscard]] bool is_positional(SyntaxNode node) const {
    if (!node.is(type) && !is_expression(node.kind())) return false;
    const SyntaxNode parent = node.parent();
    const bool is_part_of_parent = parent.is(type) || parent.is(path) || parent.is(using_declaration) ||
                                   parent.is(name_space) || (!node.is(type) && parent.is(function)) ||
                                   (parent.is(member) && node != parent.child(0));
    if (is_part_of_parent) return false;
    if (names_type(node)) return is_affected(node) && !is_harmless_type_use(node);
    if (node.is(list)) return !parent.is(list) && !node.children().empty() && may_fill_affected(node);
    const std::vector<TypeRef> targets = conversions_of(node);
    const bool has_affected_value = is_affected(node);
    if (targets.empty()) return has_affected_value && !is_harmless_operand(node);
    return std::ranges::any_of(targets, [&](const TypeRef& target) {
      return (has_affected_value || affected_->includes(target)) && !is_harmless_conversion(node, target);
    });
  }

  [[nodiscard]] bool names_type(SyntaxNode node) const {
    return node.is(type) || body_->is_type(node) ||
           (!segments_of(node).empty() && !body_->type_of(node)->is_known() &&
            affected_->type_names.contains(last_name_of(node).token().text));
  }

  [[nodiscard]] bool is_affected(SyntaxNode node) const {
    const Ty& known = body_->type_of(node.is(type) && node.child(pointer) ? name_in(node) : node);
    if (affected_->includes(known)) return true;
    if (without_arrays(known)->is_known() || !node) return false;
    const SyntaxNode first = node.child(0);
    if (node.is(parenthesized) || node.is(index)) return is_affected(first);
    if (node.is(call) && first.is(member) && is_affected(first.child(0))) return true;
    const std::string_view word = last_name_of(node.is(type) ? name_in(node) : node).token().text;
    const bool may_be_value = !node.is(type) || node.parent().is(size_of);
    return affected_->type_names.contains(word) || (may_be_value && affected_->value_names.contains(word));
  }

  [[nodiscard]] bool is_harmless_type_use(SyntaxNode node) const {
    // What a pointer leads to is not among the buffers, and its arithmetic takes the size.
    if (node.child(pointer)) return false;
    const SyntaxNode parent = node.parent();
    switch (parent.kind()) {
      case variables:
      case parameter:
      case declarator:
      case function:
      case property:
      case type_definition:
      case type_alias:
      case bases:
      case extension:
      case member:
      case index:              // an array type, which is judged in its turn
      case cast: return true;  // its operand is judged
      case template_arguments: return is_buffer_element(node);
      case call:
        return parent.child(arguments).children().empty() || is_handle(body_->type_of(node)) ||
               (constructs_from_members() && body_->type_of(node)->is_known() &&
                !affected_->is_changed(*lowered(node)));
      default: return false;
    }
  }

  /// A constructor takes each member or element whole, and is never a function that someone wrote.
  [[nodiscard]] bool constructs_from_members() const { return !dialect().grammar().has_cpp_declarations; }

  /// A buffer, or a built-in type that stands for one.
  [[nodiscard]] bool is_handle(const Ty& candidate) const {
    const Ty inner = without_arrays(candidate);
    return inner->lowered->kind == TypeKind::resource ||
           (inner->is(TyKind::record) && body_->symbols().is_builtin(inner->declaration) &&
            !inner->arguments.empty() && is_handle(inner->arguments.front()));
  }

  /// Any other template can take the size or the bytes of its argument.
  [[nodiscard]] bool is_buffer_element(SyntaxNode argument) const {
    SyntaxNode written = argument.parent().parent();
    if (written.parent().is(path)) written = written.parent();
    if (written.parent().is(type)) written = written.parent();
    if (!body_->is_type(written) || !is_handle(body_->type_of(written))) return false;
    const ResourceKind kind = without_arrays(lowered(written))->resource.kind;
    return is_handle(body_->type_of(argument)) || kind == ResourceKind::structured_buffer ||
           kind == ResourceKind::uniform_buffer || kind == ResourceKind::texture_buffer ||
           kind == ResourceKind::parameter_block;
  }

  [[nodiscard]] bool may_fill_affected(SyntaxNode braces) const {
    const std::vector<TypeRef> targets = conversions_of(braces);
    return targets.empty() || std::ranges::any_of(targets, [this](const TypeRef& target) {
             return without_arrays(target)->kind == TypeKind::unknown || affected_->includes(target);
           });
  }

  /// The type that its parent turns an expression into; several when an overload is in doubt. None when the
  /// parent takes it as it is.
  [[nodiscard]] std::vector<TypeRef> conversions_of(SyntaxNode node) const {
    const SyntaxNode parent = node.parent();
    const bool is_first = node == parent.child(0);
    switch (parent.kind()) {
      case initializer: return {lowered(parent.parent())};
      case cast: return {lowered(parent.child(0))};
      case arguments: return parameter_types_for(node);
      case return_statement: return {lowered(parent.ancestor(lambda) ? SyntaxNode{} : body_->declaration())};
      case conditional: return is_first ? std::vector<TypeRef>{} : std::vector{lowered(parent)};
      case assignment:
        if (is_first || operator_after(parent.child(0)) != "=") return {};
        return {lowered(parent.child(0))};
      default: return {};
    }
  }

  [[nodiscard]] std::vector<TypeRef> parameter_types_for(SyntaxNode argument) const {
    const SyntaxNode called = argument.parent().parent();
    if (body_->is_type(called.child(0)))
      return {constructs_from_members() ? lowered(argument) : unknown_ty()->lowered};
    const Reference* callee = body_->reference_of(called);
    if (callee == nullptr || callee->symbols().empty()) return {unknown_ty()->lowered};
    const auto all = argument.parent().children();
    const std::size_t position =
        std::ranges::lower_bound(all, argument.id(), {}, &SyntaxNode::id) - all.begin();
    std::vector<TypeRef> types;
    for (const SymbolId id : callee->symbols())
      types.push_back(parameter_type(id, position, callee->bindings)->lowered);
    return types;
  }

  /// Unknown where the function could take the size or the bytes: it is generic there, or its code is
  /// elsewhere.
  [[nodiscard]] Ty parameter_type(SymbolId id, std::size_t position, const Bindings& bindings) const {
    const SymbolTable& symbols = body_->symbols();
    const Symbol& callee = symbols[id];
    if (position >= callee.parameters.size()) return unknown_ty();
    const ParameterType& wanted = callee.parameters[position];
    const Ty& declared = wanted.type->is_partial && callee.item
                             ? body_of(*source_, *callee.item).type_of(wanted.node.child(declarator))
                             : wanted.type;
    if (declared->is(TyKind::parameter) && symbols.is_builtin(id) && callee.template_parameters.empty()) {
      // The element of a buffer, as in `Append`.
      const Ty element = argument_for(declared->declaration, bindings);
      return element ? element : unknown_ty();
    }
    const bool is_method = symbols[callee.scope].kind == ScopeKind::members;
    const bool has_code = is_method || symbols.definition_of(id) != SymbolId::none;
    return !declared->is_dependent && (has_code || !affected_->includes(declared)) ? declared : unknown_ty();
  }

  [[nodiscard]] bool is_harmless_conversion(SyntaxNode node, const TypeRef& target) const {
    if (node.parent().has_error()) return false;
    const Ty& value = body_->type_of(node);
    if (converts_by_name(*value->lowered, *target)) return true;
    const TypeKind kind = without_arrays(target)->kind;
    if (kind == TypeKind::resource ||
        (is_handle(value) && kind != TypeKind::unknown && !is_struct_data(target)))
      return true;
    // `(S)0` fills every member.
    if (!node.parent().is(cast) || value->lowered->kind != TypeKind::scalar) return false;
    return dialect().typing().flattens_structs || (node.is(literal) && node.token().is("0"));
  }

  [[nodiscard]] bool is_harmless_operand(SyntaxNode node) const {
    const SyntaxNode parent = node.parent();
    const bool is_first = node == parent.child(0);
    switch (parent.kind()) {
      case member: return !reads_stride(parent);
      case call:
      case parenthesized:
      case sequence:
      case expression_statement:
      case for_statement: return true;
      case index: return is_first || trusts_operators_;
      case assignment: return (is_first && operator_after(node) == "=") || trusts_operators_;
      // A struct has only the operators that are written for it, whose code is searched too. But it may be
      // compared member by member.
      case binary: return trusts_operators_ && !is_one_of(operator_after(parent.child(0)), {"==", "!="});
      case unary:
      case postfix: return trusts_operators_ && !parent.token().is("&");
      default: return false;
    }
  }

  /// A buffer's `GetDimensions` gives the stride last. Most callers declare a variable for it and never read
  /// that.
  [[nodiscard]] bool reads_stride(SyntaxNode access) const {
    if (!access.last_child().token().is("GetDimensions") || is_struct_data(lowered(access.child(0))))
      return false;
    const SyntaxNode stride = access.parent().child(arguments).last_child();
    const Reference* variable = stride.is(name) ? body_->reference_of(stride) : nullptr;
    if (variable == nullptr || !local_uses_.contains(variable->symbol)) return true;
    return !body_->symbols()[variable->symbol].is(SymbolKind::local) || local_uses_.at(variable->symbol) > 1;
  }

  const AffectedTypes* affected_;
  const Declarations* source_;
  const Body* body_;
  bool trusts_operators_;
  std::unordered_map<SymbolId, std::size_t> local_uses_;
};

SourceRange varying_of(const Function& function, bool is_entry_point, const AffectedTypes& affected,
                       const Declarations& source) {
  if (affected.includes(function.result) && (is_entry_point || !function.semantic.empty()))
    return function.name_range;
  for (const Parameter& parameter : parameters_of(source, function)) {
    const TypeRef& type = without_arrays(parameter.field.type);
    const bool is_varying = (is_entry_point || parameter.field.linkage) && !parameter.qualifiers.has("uniform");
    if (is_varying && type->kind != TypeKind::resource && affected.includes(type)) return function.name_range;
  }
  return {};
}

bool takes_locations(const Variable& variable, const Grammar& grammar) {
  const Qualifiers& qualifiers = variable.qualifiers;
  const auto is_for_rays_or_meshes = [](const Qualifier& each) {
    return each.name.contains("Payload") || each.name.starts_with("hit") || each.name.starts_with("callable") ||
           each.name == "taskNV";
  };
  return !qualifiers.last_of({"in", "out", "varying", "attribute"}).empty() ||
         std::ranges::any_of(qualifiers.all, is_for_rays_or_meshes) ||
         (grammar.has_interface_blocks && qualifiers.has("uniform") && !variable.is_block);
}

bool starts_undefined(const Symbol& variable) {
  if (variable.is(SymbolKind::parameter)) return has_keyword(variable.node.parent(), "out");
  return variable.is(SymbolKind::local) && !variable.node.child(SyntaxKind::initializer);
}

}  // namespace

const Token* positional_use(const AffectedTypes& affected, const Declarations& source) {
  // Nothing can construct a block.
  const auto is_struct = [&source](const Type* type) {
    return std::ranges::none_of(source.variables, [type](const Variable& variable) {
      return variable.is_block && without_arrays(variable.field.type)->end == type->end;
    });
  };
  if (std::ranges::none_of(affected.changed, is_struct)) return nullptr;
  const bool trusts_operators = !has_generic_operator(source.symbols());
  for (const ItemId item : affected.items) {
    if (const Token* use = PositionalSearch{affected, source, item, trusts_operators}.run()) return use;
  }
  // What does not parse is in no item.
  for (const TreeRef& tree : source.trees) {
    for (const SyntaxNode node : tree->root().descendants()) {
      if (const Token* mention = unparsed_mention(node, affected)) return mention;
    }
  }
  return nullptr;
}

const Token* piecewise_store(const AffectedTypes& affected, const Declarations& source) {
  const auto is_writable = [](const Resource* buffer) {
    return buffer->kind == ResourceKind::structured_buffer && !buffer->type_name.starts_with("Structured");
  };
  // DXC's validator: "Assignment of undefined values to UAV".
  if (std::ranges::none_of(affected.buffers, is_writable)) return nullptr;
  for (const ItemId item : affected.items) {
    const Body& body = body_of(source, item);
    for (const Reference& reference : body.references()) {
      if (!reference.is_declaration || !body.block()) continue;
      const Symbol& variable = body.symbols()[reference.symbol];
      if (starts_undefined(variable) && is_struct_data(variable.type->lowered) &&
          affected.includes(variable.type))
        return &source.token(reference.token);
    }
  }
  return nullptr;
}

SourceRange use_between_stages(const AffectedTypes& affected, const Declarations& source,
                               const ShaderFacts& facts) {
  const Grammar& grammar = source.options().dialect->grammar();
  for (const Variable& variable : source.variables) {
    if (takes_locations(variable, grammar) && affected.includes(variable.field.type))
      return variable.field.name_range;
  }
  if (!grammar.has_annotations) return {};
  for (const Type* type : affected.outer) {
    for (const Field& field : type->fields) {
      if (field.linkage && !field.linkage->semantic.empty() && affected.includes(field.type))
        return field.name_range;
    }
  }
  for (const Function& function : source.functions) {
    if (!std::ranges::binary_search(affected.items, function.item)) continue;
    const bool is_entry_point = std::ranges::contains(facts.entry_points, function.name, &EntryPoint::name);
    if (const SourceRange place = varying_of(function, is_entry_point, affected, source)) return place;
  }
  return {};
}

}  // namespace core
