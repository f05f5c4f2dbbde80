// Constant buffers, and interface blocks with their defaults.
#include <algorithm>

#include "core/sema/declarer.hpp"

namespace core {

void Declarer::declare_constant_buffer(SyntaxNode node, const Site& site) {
  const Context context = context_of(site.scope);
  const SyntaxNode declarator = node.child(SyntaxKind::declarator);
  Qualifiers qualifiers = resolver_->qualifiers_of(node, context);
  qualifiers.all.push_back({.name = std::string{node.token().text}});
  const Qualifiers none;
  PlacedField placed =
      resolver_->lower_field(declarator, unknown_ty(), {.qualifiers = &none, .is_member = true}, context);
  const SymbolId id = symbols().add(symbol_for(SymbolKind::block, declarator, site));
  declare_items(node.child(SyntaxKind::members),
                {.home = site.home, .scope = site.scope, .is_member = true, .block = id, .outer = site.outer});

  Field& field = placed.field;
  field.type = resolver_->lower_members(node, field.name, context);
  field.linkage = nullptr;
  symbols().change(id).type = make_ty({.kind = TyKind::record, .lowered = field.type, .declaration = id});
  add_variable({.field = std::move(field),
                .qualifiers = std::move(qualifiers),
                .registers = std::move(placed.registers),
                .is_block = true,
                .members_are_global = true,
                .symbol = id});
}

void Declarer::declare_interface_block(SyntaxNode node, const Site& site) {
  const Context context = context_of(site.scope);
  Qualifiers qualifiers = resolver_->qualifiers_of(node, context);
  if (qualifiers.is_always_std430()) qualifiers.all.insert(qualifiers.all.begin(), {.name = "std430"});
  if (out_ != nullptr) {
    const Qualifiers& defaults = qualifiers.has("buffer") ? out_->buffer_defaults : out_->uniform_defaults;
    qualifiers.all.insert(qualifiers.all.begin(), defaults.all.begin(), defaults.all.end());
  }

  const SyntaxNode instance = node.child(SyntaxKind::declarator);
  const bool is_reference = qualifiers.has("buffer_reference");
  const SymbolId id = is_reference
                          ? declare_buffer_reference(node, site)
                          : add_record(symbol_for(SymbolKind::block, node, site), unknown_ty()->lowered);
  const bool is_open = !instance && !is_reference;
  const ScopeId home = is_open ? site.home : symbols()[id].members;
  declare_items(node.child(SyntaxKind::members), {.home = home,
                                                  .scope = home,
                                                  .is_member = true,
                                                  .block = is_open ? id : SymbolId::none,
                                                  .outer = site.outer});

  const std::string name{node.token().text};
  SemanticType whole = *symbols()[id].type;
  whole.lowered = resolver_->dialect().block_type(resolver_->lower_members(node, name, context_of(home)),
                                                  resolver_->options());
  whole.is_partial = false;
  Ty type = make_ty(std::move(whole));
  if (!is_reference) symbols().change(id).type = type;
  Variable variable{.field = {.name = name, .name_range = node.token().range},
                    .is_block = true,
                    .members_are_global = !instance,
                    .symbol = id};
  if (instance) {
    Symbol symbol = symbol_for(SymbolKind::variable, instance, site);
    symbol.type = type = resolver_->with_dimensions(type, instance, context);
    variable.field = {.name = std::string{symbol.name}, .name_range = instance.token().range};
    variable.symbol = symbols().add(std::move(symbol));
  }
  variable.field.type = type->lowered;
  variable.field.end = node.last_token().range;
  variable.field.majorness = qualifiers.majorness();
  variable.qualifiers = std::move(qualifiers);
  add_variable(std::move(variable));
}

/// Its name is a type, whose values are pointers.
SymbolId Declarer::declare_buffer_reference(SyntaxNode node, const Site& site) {
  const std::string name{node.token().text};
  return add_record(symbol_for(SymbolKind::record, node, site),
                    make_type({.kind = TypeKind::pointer, .name = name, .pointee = name}));
}

/// `layout(std430) buffer;` changes the default for the blocks after it.
void Declarer::set_defaults(SyntaxNode node, const Site& site) {
  if (out_ == nullptr) return;
  const Qualifiers qualifiers = resolver_->qualifiers_of(node, context_of(site.scope));
  if (qualifiers.has("in")) set_work_group_size(qualifiers);
  if (!qualifiers.has("uniform") && !qualifiers.has("buffer")) return;
  Qualifiers& defaults = qualifiers.has("uniform") ? out_->uniform_defaults : out_->buffer_defaults;
  for (const std::string_view name :
       {qualifiers.packing(), qualifiers.last_of({"row_major", "column_major"})}) {
    std::erase_if(defaults.all, [name](const Qualifier& old) { return old.name == name; });
    if (!name.empty()) defaults.all.push_back({.name = std::string{name}});
  }
}

/// `layout(local_size_x = 64) in;` gives gl_WorkGroupSize, which shared arrays are often sized by.
void Declarer::set_work_group_size(const Qualifiers& qualifiers) {
  constexpr std::string_view name = "gl_WorkGroupSize";
  const auto is_size = [](const Qualifier& qualifier) { return qualifier.name.starts_with("local_size_"); };
  if (std::ranges::none_of(qualifiers.all, is_size)) return;
  const Constant ones{std::vector(3, Number::of_integer(1, Scalar::uint32))};
  const Symbol& earlier = symbols()[symbols().newest(ScopeId::global, name)];
  std::optional<Constant> plain = earlier.is_const ? earlier.value : ones;
  std::optional<Constant> chosen = earlier.is_specialized ? earlier.specialized : plain;
  for (std::size_t axis = 0; axis < 3 && plain && chosen; ++axis) {
    const std::string key = fmt::format("local_size_{}", std::string_view{"xyz"}[axis]);
    if (const std::optional<std::uint32_t> size = qualifiers.argument(key, 0)) {
      plain->numbers[axis] = chosen->numbers[axis] = Number::of_integer(*size, Scalar::uint32);
    } else if (qualifiers.has(key)) {
      plain = chosen = std::nullopt;
    }
    if (!plain || !qualifiers.has(key + "_id")) continue;
    plain->specialization = Specialization::expression;
    if (const auto value = setting_for({}, qualifiers.argument(key + "_id", 0)).and_then(&Constant::scalar))
      chosen->numbers[axis] = *value;
  }
  const bool is_specialized = !plain || plain->specialization != Specialization::none;
  symbols().add({.name = name,
                 .type = resolver_->builtins().numeric({Scalar::uint32}, {TypeKind::vector, 3}),
                 .is_const = true,
                 .value = std::move(plain),
                 .specialized = std::move(chosen),
                 .is_specialized = is_specialized});
}

}  // namespace core
