#include "core/fixes/struct_holders.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/locals.hpp"

namespace core {

StructHolders::StructHolders(Predicate is_changed, const Declarations& source, const ShaderFacts& facts)
    : is_changed_(std::move(is_changed)) {
  for (const auto& [name, type] : source.symbols.types) {
    if (!holds(*type)) continue;
    type_names.emplace(plain_name_of(name));
    add_type(*type);
  }
  for (const Variable& variable : source.variables) {
    if (!holds(*variable.field.type)) continue;
    value_names.insert(variable.field.name);
    add_type(*variable.field.type);
  }
  for (const Resource& resource : facts.resources) {
    if (!resource.layout || !holds(*resource.layout->root->type)) continue;
    buffers.push_back(&resource);
    add_type(*resource.layout->root->type);
  }
  if (changed.empty()) return;
  for (const Function& function : source.functions) {
    if (holds(*function.result)) value_names.insert(function.name);
  }
  for (const Function& function : source.functions) add_function(function, source);
}

bool StructHolders::holds(const Type& type) const {
  if (type.element) return holds(*type.element);
  return type.kind == TypeKind::structure &&
         (is_changed_(type) ||
          std::ranges::any_of(type.fields, [this](const Field& field) { return holds(*field.type); }));
}

void StructHolders::add_type(const Type& type) {
  if (type.element) return add_type(*type.element);
  std::vector<const Type*>& list = is_changed_(type) ? changed : outer;
  if (type.end && std::ranges::contains(list, type.end, &Type::end)) return;
  list.push_back(&type);
  if (type.name_range) type_names.emplace(plain_name_of(type.name));
  for (const Field& field : type.fields) {
    if (!holds(*field.type)) continue;
    if (!field.is_base) value_names.insert(field.name);
    add_type(*field.type);
  }
}

void StructHolders::add_function(const Function& function, const Declarations& source) {
  const std::string_view owner = std::string_view{function.scope}.substr(0, function.scope.rfind("::"));
  if (type_names.contains(plain_name_of(owner))) {
    value_names.insert("this");
    type_names.insert("This");
  }
  const auto may_declare_one = [this](const Token& token) {
    return token.is_name() &&
           (type_names.contains(token.text) || is_one_of(token.text, {"let", "var", "auto"}));
  };
  if (std::ranges::none_of(source.tokens_in({function.parameters.begin, function.body.end}), may_declare_one))
    return;
  const Locals locals{source, function};
  for (const Local& local : locals.all()) {
    const auto is_holder = [this](const Token& token) { return value_names.contains(token.text); };
    if (local.type ? holds(*local.type) : std::ranges::any_of(source.tokens_in(local.initializer), is_holder))
      value_names.emplace(local.name);
  }
}

std::string_view plain_name_of(std::string_view type_name) {
  return unqualified(type_name.substr(0, type_name.find('<')));
}

}  // namespace core
