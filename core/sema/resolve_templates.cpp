// Types with template arguments: instances of the shader's templates, resources, `vector` and `matrix`.
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/resolver.hpp"

namespace core {
namespace {

std::optional<std::uint64_t> natural_of(const Ty& argument) {
  return argument->value.and_then(&Constant::natural);
}

/// Whether two arguments give the same bytes under the same name, which the same type need not.
bool is_same_argument(const Binding& one, const Binding& other) {
  const Type& left = *one.argument->lowered;
  const Type& right = *other.argument->lowered;
  const bool are_unknown = !one.argument->is_known() && !other.argument->is_known();
  return (are_unknown || is_same_type(one.argument, other.argument)) && left.name == right.name &&
         without_arrays(one.argument->lowered)->majorness == without_arrays(other.argument->lowered)->majorness;
}

/// `Box<float, 4>`, with the namespaces that are written before it.
std::string instance_name(SyntaxNode name, std::span<const Ty> arguments, const Context& context) {
  std::vector<std::string> texts;
  for (const auto& [written, argument] : std::views::zip(name.child(0).children(), arguments)) {
    // Inside an instance the text is a parameter's name, which does not tell instances apart.
    const bool is_as_written = context.bindings.empty() && !natural_of(argument);
    texts.push_back(is_as_written ? spell(written.tokens()) : argument->lowered->name);
  }
  const bool ends_path = name.parent().is(SyntaxKind::path) && name.parent().last_child() == name;
  return fmt::format("{}<{}>", spell_path(ends_path ? name.parent() : name), join(texts, ", "));
}

/// A resource or a pointer with its element.
TypeRef lower_builtin(const Type& plain, const std::string& name, std::span<const Ty> arguments) {
  const bool has_element = !arguments.empty() && !arguments.front()->is(TyKind::value);
  if (!has_element || (plain.kind != TypeKind::resource && plain.kind != TypeKind::pointer))
    return unresolved_instance(name);
  Type type = plain;
  type.name = name;
  if (plain.kind == TypeKind::pointer) {
    type.pointee = arguments.front()->lowered->name;
  } else {
    type.element = arguments.front()->lowered;
    if (arguments.size() > 1) type.resource.data_layout = arguments[1]->lowered->name;
  }
  return make_type(std::move(type));
}

}  // namespace

Ty Resolver::value_type(std::uint64_t number) {
  return make_ty({.kind = TyKind::value,
                  .lowered = make_unknown(std::to_string(number), "it is a number, and not a type"),
                  .value = Constant{{Number::of_integer(static_cast<std::int64_t>(number))}}});
}

std::vector<Ty> Resolver::arguments_of(SyntaxNode name, const Context& context) {
  std::vector<Ty> arguments;
  for (const SyntaxNode each : name.child(SyntaxKind::template_arguments).children())
    arguments.push_back(argument_of(each, context));
  return arguments;
}

Ty Resolver::argument_of(SyntaxNode argument, const Context& context) {
  budget_->spend(1, argument.first_token().range);
  std::optional<Constant> value;
  if (argument.is(SyntaxKind::type)) {
    // The parser cannot tell a type's name from a constant's. A path is resolved once, since it may hold more.
    const SyntaxNode name = name_in(argument);
    if (!name.is(SyntaxKind::path) &&
        (!name.children().empty() || look_up(name.token().text, Wanted::constant, context).empty()))
      return type_of(argument, context);
    const Meaning meaning = meaning_of(name, Wanted::any, context);
    if (meaning.type) return around_base(meaning.type, argument, context);
    if (meaning.found.empty())
      return make_ty({.lowered = undeclared_type(spell(name.tokens())),
                      .is_dependent = is_in_pattern(context),
                      .is_partial = true});
    const SymbolId id = meaning.found.front().symbol;
    if (symbols()[id].is(SymbolKind::value_parameter)) {
      const Ty bound = argument_for(id, context.bindings);
      return bound ? bound
                   : make_ty({.kind = TyKind::parameter,
                              .lowered = undeclared_type(symbols()[id].name),
                              .declaration = id});
    }
    if (!is_doubtful(argument.tokens())) value = value_of(meaning.found.front(), context, false);
  } else {
    value = value_of(argument, context);
  }
  const std::optional<std::uint64_t> number = value.and_then(&Constant::natural);
  TypeRef lowered =
      make_unknown(number ? std::to_string(*number) : spell(argument.tokens()), "it is not a type");
  if (value) return make_ty({.kind = TyKind::value, .lowered = std::move(lowered), .value = std::move(value)});
  return make_ty(
      {.kind = is_in_pattern(context) ? TyKind::dependent : TyKind::unknown, .lowered = std::move(lowered)});
}

Ty Resolver::default_of(SymbolId parameter, const Bindings& bindings) {
  const Symbol& symbol = symbols()[parameter];
  const SyntaxNode written = symbol.node.child(SyntaxKind::initializer).child(0);
  if (!written) return nullptr;
  const Nested nested{depth_, written.first_token().range};
  return argument_of(written, {symbol.context, bindings});
}

/// The record or the enumeration, in the instance that `bindings` give if it is in a template.
Ty Resolver::record_type(SymbolId id, const Bindings& bindings) {
  const Symbol* symbol = &symbols()[id];
  if (symbol->type->is_partial) {
    const SymbolId definition = symbols().newest(symbol->scope, symbol->name);
    if (symbols()[definition].members == symbol->members) symbol = &symbols()[id = definition];
  }
  if (!symbol->type->is_dependent || bindings.empty()) return symbol->type;
  SemanticType instance{.kind = TyKind::record, .declaration = id};
  // Those of a method's own parameters are no part of its struct.
  for (ScopeId scope = symbol->context; scope != ScopeId::none; scope = symbols()[scope].parent) {
    const auto is_here = [&](const Binding& each) { return symbols()[each.parameter].scope == scope; };
    std::ranges::copy_if(bindings, std::inserter(instance.bindings, instance.bindings.begin()), is_here);
  }
  if (instance.bindings.empty()) return symbol->type;
  std::vector<std::string> texts;
  for (const SymbolId parameter : symbol->template_parameters) {
    const Ty argument = argument_for(parameter, bindings);
    texts.push_back(instance.arguments.emplace_back(argument ? argument : unknown_ty())->lowered->name);
  }
  const std::string own{symbol->name};
  return instance_of(std::move(instance), texts.empty() ? own : fmt::format("{}<{}>", own, join(texts, ", ")),
                     true);
}

/// `bindings` are those of the templates around it.
Ty Resolver::apply_template(SymbolId id, Bindings bindings, SyntaxNode name, const Context& context) {
  const Symbol& symbol = symbols()[id];
  const std::vector<Ty> written = arguments_of(name, context);
  const std::string full_name = instance_name(name, written, context);
  SemanticType instance{.kind = TyKind::record, .declaration = id, .arguments = written};
  bool is_whole = true;
  for (const auto& [position, parameter] : symbol.template_parameters | std::views::enumerate) {
    if (position >= std::ssize(instance.arguments)) {
      const Ty fallback = default_of(parameter, bindings);
      is_whole &= fallback != nullptr;
      instance.arguments.push_back(fallback ? fallback : unknown_ty());
    }
    bindings.push_back({parameter, instance.arguments[position]});
  }
  if (symbol.is(SymbolKind::alias)) return resolve_again(symbol.type, symbol.node, symbol, bindings);
  instance.bindings = std::move(bindings);
  if (symbols().is_builtin(id)) {
    const TypeRef& plain = symbol.type->lowered;
    instance.members = symbol.members;
    instance.lowered = written.empty() ? plain : lower_builtin(*plain, full_name, written);
    // Its arguments are mostly flags, which say more by name.
    if (!written.empty() && plain->kind == TypeKind::unknown)
      instance.lowered = unresolved_instance(spell(name.tokens()));
    if (instance.lowered->kind == TypeKind::pointer) instance.element = instance.arguments.front();
    return make_ty(std::move(instance));
  }
  const std::optional<SymbolId> chosen = specialization_for(id, instance.arguments);
  if (!chosen) return instance_of(std::move(instance), full_name, is_whole);
  if (*chosen == SymbolId::none) return make_ty({.lowered = unresolved_instance(full_name)});
  if (*chosen == id) return instance_of(std::move(instance), full_name, false);
  return with_lowered(symbols()[*chosen].type, unresolved_instance(full_name));
}

/// Empty when the template has no specialization, and `none` when we cannot tell which one applies.
std::optional<SymbolId> Resolver::specialization_for(SymbolId id, std::span<const Ty> arguments) const {
  std::optional<SymbolId> chosen;
  const bool are_known = std::ranges::all_of(arguments, &SemanticType::is_known);
  for (SymbolId other = symbols().newest(symbols()[id].scope, symbols()[id].name); other != SymbolId::none;
       other = symbols()[other].previous) {
    const Symbol& symbol = symbols()[other];
    if (!symbol.is_specialization) continue;
    if (!are_known || !symbol.template_parameters.empty() ||
        symbol.type->arguments.size() != arguments.size()) {
      chosen = SymbolId::none;
    } else if (std::ranges::equal(symbol.type->arguments, arguments, is_same_type)) {
      return other;
    } else if (!chosen) {
      chosen = id;
    }
  }
  return chosen;
}

/// Lowers each instance once. Of a generic, and of a template with specializations, we know no layout.
Ty Resolver::instance_of(SemanticType instance, const std::string& name, bool has_layout) {
  const Symbol& symbol = symbols()[instance.declaration];
  instance.members = symbol.members;
  instance.lowered = symbol.template_parameters.empty() ? symbol.type->lowered : unresolved_instance(name);
  Ty open = make_ty(instance);
  const bool is_template = symbol.node.ancestor(SyntaxKind::template_declaration).first_token().is("template");
  if (!has_layout || !is_template || open->is_dependent || symbol.type->is_partial ||
      symbols().is_builtin(instance.declaration))
    return open;

  const std::string own_name{unqualified(name)};
  const std::string key = fmt::format("{} {}", std::to_underlying(instance.declaration), own_name);
  for (const Ty& known : symbols().made_types(key)) {
    if (std::ranges::equal(known->bindings, instance.bindings, is_same_argument)) return known;
  }
  const Nested nested{depth_, symbol.node.first_token().range};
  budget_->spend(symbol.node.tokens().size(), symbol.node.last_token().range);
  // This is what it finds if it contains itself.
  const std::size_t position = symbols().made_types(key).size();
  symbols().change_made_types(key).push_back(open);
  instance.lowered = lower_members(symbol.node, own_name, {symbol.members, instance.bindings});
  return symbols().change_made_types(key)[position] = make_ty(std::move(instance));
}

/// A type that is not declared as a template, with arguments.
Ty Resolver::apply_builtin(const Ty& plain, SyntaxNode name, const Context& context) {
  SemanticType applied = *plain;
  applied.arguments = arguments_of(name, context);
  applied.lowered =
      lower_builtin(*plain->lowered, instance_name(name, applied.arguments, context), applied.arguments);
  applied.is_dependent |= std::ranges::any_of(applied.arguments, &SemanticType::is_dependent);
  return make_ty(applied.lowered->kind == TypeKind::unknown ? SemanticType{.lowered = applied.lowered}
                                                            : applied);
}

/// `vector<float, 3>` or `matrix<float, 3, 4>`.
Ty Resolver::apply_numeric(SyntaxNode name, const Context& context) {
  std::vector<Ty> arguments = arguments_of(name, context);
  const bool is_vector = name.token().is("vector");
  Shape shape{is_vector ? TypeKind::vector : TypeKind::matrix, 4, is_vector ? 1U : 4U};
  const Ty component = arguments.front();
  bool is_valid =
      component->is(TyKind::numeric) && component->shape.kind == TypeKind::scalar && arguments.size() <= 3;
  for (std::size_t position = 1; is_valid && position < arguments.size(); ++position) {
    const std::uint64_t dimension = natural_of(arguments[position]).value_or(0);
    is_valid = dimension >= 1 && dimension <= 4;
    (position == 1 ? shape.rows : shape.columns) = static_cast<std::uint32_t>(dimension);
  }
  const bool is_in_builtins = is_builtin_text(name);
  if (is_valid && is_in_builtins) return builtins_->numeric(component->component, shape);
  const std::string full_name = is_in_builtins ? "?" : instance_name(name, arguments, context);
  if (!is_valid) {
    const bool is_dependent = std::ranges::any_of(arguments, &SemanticType::is_dependent);
    return make_ty({.kind = is_dependent ? TyKind::dependent : TyKind::unknown,
                    .lowered = unresolved_instance(full_name),
                    .shape = {.kind = shape.kind},
                    .arguments = std::move(arguments)});
  }
  return make_ty({.kind = TyKind::numeric,
                  .lowered = make_type({.kind = shape.kind,
                                        .name = full_name,
                                        .scalar = component->lowered->scalar,
                                        .rows = shape.rows,
                                        .columns = shape.columns}),
                  .component = component->component,
                  .shape = shape});
}

/// `__any`, `__component<T>` and `__with<bool, T>`, which only the built-ins are written with.
Ty Resolver::apply_type_function(SyntaxNode name, const Context& context) {
  if (name.token().is("__any")) return make_ty({.kind = TyKind::any, .lowered = unknown_ty()->lowered});
  const std::vector<Ty> arguments = arguments_of(name, context);
  if (arguments.empty()) return nullptr;
  const auto is_numeric = [](const Ty& each) { return each->is(TyKind::numeric); };
  if (std::ranges::all_of(arguments, is_numeric))
    return builtins_->numeric(arguments.front()->component,
                              name.token().is("__with") ? arguments.back()->shape : Shape{});
  const bool is_dependent = std::ranges::any_of(arguments, &SemanticType::is_dependent);
  return is_dependent ? make_ty({.kind = TyKind::dependent, .lowered = unknown_ty()->lowered}) : unknown_ty();
}

}  // namespace core
