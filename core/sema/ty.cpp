#include "core/sema/ty.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/limits.hpp"

namespace core {

bool Component::is_floating() const {
  return scalar == Scalar::float8 || scalar == Scalar::float16 || scalar == Scalar::float32 ||
         scalar == Scalar::float64;
}

Ty make_ty(SemanticType type) {
  const auto inherit = [&type](const Ty& part) {
    type.is_dependent |= part->is_dependent;
    type.is_partial |= part->is_partial;
    type.parts += part->parts;
  };
  type.parts = 1;
  type.is_dependent |= type.is(TyKind::parameter) || type.is(TyKind::dependent);
  if (type.element) inherit(type.element);
  for (const Binding& binding : type.bindings) inherit(binding.argument);
  for (const Ty& argument : type.arguments) type.parts += type.bindings.empty() ? argument->parts : 0;
  constexpr std::size_t max_parts = 4 * limits::nesting;
  if (type.parts > max_parts)
    type = {.lowered =
                make_unknown("?", fmt::format("types nest deeper than the limit of {}", limits::nesting))};
  return std::make_shared<SemanticType>(std::move(type));
}

const Ty& unknown_ty() {
  static const Ty unknown = make_ty({.lowered = make_unknown("?", "its type cannot be resolved")});
  return unknown;
}

Ty unknown_ty(std::string name, std::string why) {
  return make_ty({.lowered = make_unknown(std::move(name), std::move(why)), .is_partial = true});
}

TypeRef undeclared_type(std::string_view name) {
  return make_unknown(std::string{name},
                      fmt::format("the type '{}' is not declared: check its spelling and the includes", name));
}

TypeRef unresolved_instance(const std::string& name) {
  return make_unknown(name, fmt::format("the type '{}' cannot be resolved", name));
}

Ty with_lowered(const Ty& type, TypeRef lowered) {
  if (lowered == type->lowered) return type;
  SemanticType changed = *type;
  changed.lowered = std::move(lowered);
  return make_ty(std::move(changed));
}

Ty without_arrays(const Ty& type) { return type->is(TyKind::array) ? without_arrays(type->element) : type; }

TypeRef with_majorness(const TypeRef& type, Majorness majorness) {
  if (without_arrays(type)->kind != TypeKind::matrix) return type;
  Type changed = *type;
  if (changed.element) changed.element = with_majorness(changed.element, majorness);
  if (!changed.element) changed.majorness = majorness;
  return make_type(std::move(changed));
}

bool is_same_type(const Ty& one, const Ty& other) {
  if (one->kind != other->kind) return false;
  switch (one->kind) {
    case TyKind::nothing:
    case TyKind::any: return true;
    case TyKind::numeric:
      return one->component == other->component && one->shape == other->shape &&
             one->declaration == other->declaration;
    case TyKind::array:
      return one->lowered->length == other->lowered->length && is_same_type(one->element, other->element);
    case TyKind::pointer: return is_same_type(one->element, other->element);
    case TyKind::record:
      return one->members == other->members && std::ranges::equal(one->bindings, other->bindings, is_same_type,
                                                                  &Binding::argument, &Binding::argument);
    case TyKind::opaque: return one->lowered->name == other->lowered->name;
    case TyKind::parameter: return one->declaration == other->declaration;
    case TyKind::value: return one->value->natural() && one->value->natural() == other->value->natural();
    case TyKind::unknown:
    case TyKind::dependent: break;
  }
  return false;
}

Ty argument_for(SymbolId parameter, const Bindings& bindings) {
  const auto found = std::ranges::find(bindings, parameter, &Binding::parameter);
  return found == bindings.end() ? nullptr : found->argument;
}

}  // namespace core
