#include "core/fixes/affected_types.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/file_scope.hpp"
#include "core/sema/mentions.hpp"

namespace core {
namespace {

/// `Box` from `Sky::Box<float>`.
std::string_view plain_name_of(const Type& type) {
  return unqualified(std::string_view{type.name}.substr(0, type.name.find('<')));
}

}  // namespace

AffectedTypes::AffectedTypes(Predicate is_changed, const Declarations& source, const ShaderFacts& facts)
    : is_changed_(std::move(is_changed)) {
  add_declared_types(source);
  for (const Variable& variable : source.variables) {
    if (!includes(variable.field.type)) continue;
    value_names.insert(variable.field.name);
    add_type(*variable.field.type);
  }
  for (const Resource& resource : facts.resources) {
    if (!resource.layout || !includes(*resource.layout->root->type)) continue;
    buffers.push_back(&resource);
    add_type(*resource.layout->root->type);
  }
  if (!changed.empty()) add_items(source);
}

bool AffectedTypes::includes(const Type& type) const {
  if (type.element) return includes(type.element);
  if (type.kind == TypeKind::unknown) return type_names.contains(plain_name_of(type));
  return type.kind == TypeKind::structure &&
         (is_changed_(type) ||
          std::ranges::any_of(type.fields, [this](const Field& field) { return includes(field.type); }));
}

bool AffectedTypes::includes(const TypeRef& type) const {
  if (type->kind != TypeKind::structure) return includes(*type);
  if (const auto known = searched_.find(type); known != searched_.end()) return known->second;
  const bool is_included = includes(*type);
  return searched_[type] = is_included;
}

bool AffectedTypes::includes(const Ty& type) const {
  return type &&
         (includes(type->lowered) || std::ranges::any_of(without_arrays(type)->arguments,
                                                         [this](const Ty& each) { return includes(each); }));
}

/// A type that is named before it is declared is unknown there, and counts by its name. So each new name can
/// add others.
void AffectedTypes::add_declared_types(const Declarations& source) {
  const std::vector<TypeRef> types = declared_types(source);
  for (std::size_t known = 0;; searched_.clear()) {
    for (const TypeRef& type : types) {
      if (includes(type)) add_type(*type);
    }
    for (const SymbolId id : source.symbols().declared()) {
      const Symbol& symbol = source.symbols()[id];
      if (symbol.is(SymbolKind::alias) && includes(symbol.type)) type_names.emplace(symbol.name);
    }
    if (std::exchange(known, type_names.size()) == type_names.size()) return;
  }
}

void AffectedTypes::add_type(const Type& type) {
  if (type.element) return add_type(*type.element);
  if (type.kind != TypeKind::structure) return;
  if (type.end && !added_ends_.emplace(type.end.file, type.end.begin).second) return;
  (is_changed_(type) ? changed : outer).push_back(&type);
  if (type.name_range) type_names.emplace(plain_name_of(type));
  for (const Field& field : type.fields) {
    if (!includes(field.type)) continue;
    if (!field.is_base) value_names.insert(field.name);
    add_type(*field.type);
  }
}

/// A value gets into an item only by a name: of its type, of a variable or a member, or of a function that
/// gives or takes one.
void AffectedTypes::add_items(const Declarations& source) {
  const SymbolTable& symbols = source.symbols();
  NameSet takers;
  bool needs_no_name = false;
  for (const SymbolId id : symbols.declared()) {
    const Symbol& symbol = symbols[id];
    const bool gives = includes(symbol.type);
    const bool takes = std::ranges::any_of(symbol.parameters,
                                           [this](const ParameterType& each) { return includes(each.type); });
    needs_no_name |= (gives || takes) && is_called_unnamed(symbol);
    if (gives && !symbol.name.empty() && !symbol.is_type()) value_names.emplace(symbol.name);
    if (takes) takers.emplace(symbol.name);
    const SymbolId owner = symbols[symbol.scope].owner;
    if (symbol.is(SymbolKind::function) && owner != SymbolId::none && includes(symbols[owner].type)) {
      value_names.insert("this");
      type_names.insert("This");
    }
  }
  const std::vector<ItemId> named = items_mentioning(source, [&](TokenIndex at) {
    const std::string_view word = source.tokens[at].text;
    return needs_no_name || type_names.contains(word) || value_names.contains(word) || takers.contains(word);
  });
  for (ItemId id = 0; id < source.items.size(); ++id) {
    // An accessor has its types from its property.
    const Item& item = source.items[id];
    const bool is_inherited =
        item.node.is(SyntaxKind::accessor) && std::ranges::binary_search(named, item.outer.value_or(id));
    if (!is_inherited && !std::ranges::binary_search(named, id)) continue;
    items.push_back(id);
    add_locals(body_of(source, id));
  }
}

void AffectedTypes::add_locals(const Body& body) {
  for (const Reference& reference : body.references()) {
    if (!reference.is_declaration || !body.symbols().is_own(reference.symbol)) continue;
    const Symbol& local = body.symbols()[reference.symbol];
    if (includes(local.type)) (local.is_type() ? type_names : value_names).emplace(local.name);
  }
}

bool is_called_unnamed(const Symbol& symbol) {
  return symbol.is(SymbolKind::function) && is_one_of(symbol.name, {"operator", "__subscript", "__init"});
}

}  // namespace core
