#include "core/sema/symbols.hpp"

#include "core/layout/layout_engine.hpp"
#include "core/sema/builtin_types.hpp"

namespace core {

std::string_view unqualified(std::string_view name) {
  const std::size_t separator = name.rfind("::", name.find('<'));
  return separator == std::string_view::npos ? name : name.substr(separator + 2);
}

std::vector<std::string> Symbols::candidates(std::string_view name, std::string_view scope) const {
  if (name.starts_with("::")) return {std::string{name.substr(2)}};
  std::vector<std::string> all{std::string{scope}.append(name)};
  while (scope.size() >= 2) {
    scope.remove_suffix(2);
    scope.remove_suffix(unqualified(scope).size());
    all.push_back(std::string{scope}.append(name));
  }
  for (const std::string& used : used_namespaces) all.push_back(std::string{used}.append(name));
  return all;
}

TypeRef Symbols::type(std::string_view name, std::string_view scope) const {
  const TypeRef* declared = find(types, name, scope);
  return declared != nullptr ? *declared : builtin_type(name, options);
}

ConstantScope Symbols::constant_scope(const std::string& scope) const {
  return {
      .value =
          [this, scope](const std::string& name) {
            const std::optional<Constant>* value = find(constants, name, scope);
            return value != nullptr ? *value : std::nullopt;
          },
      .type = [this, scope](const std::string& name) { return type(name, scope); },
      // DXC's sizeof packs tightly on every target.
      .size_of = [](const TypeRef& of) { return lay_out(of, {.packing = Packing::d3d_structured})->size; },
  };
}

ConstantScope Symbols::specialized_scope(const std::string& scope) const {
  ConstantScope constants_in_scope = constant_scope(scope);
  constants_in_scope.value = [this, scope, plain = constants_in_scope.value](const std::string& name) {
    const std::optional<Constant>* value = find(specialized, name, scope);
    return value != nullptr ? *value : plain(name);
  };
  return constants_in_scope;
}

}  // namespace core
