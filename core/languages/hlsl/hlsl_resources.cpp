#include "core/languages/hlsl/hlsl_resources.hpp"

#include "core/languages/hlsl/hlsl_declared.hpp"

namespace core {
namespace {

/// Why automatic slots cannot be counted, if they cannot.
std::string doubt_about(const Declarations& declarations) {
  if (!declarations.doubt.empty()) return declarations.doubt;
  for (const Variable& variable : declarations.variables) {
    const Type& type = *without_arrays(variable.field.type);
    const bool may_be_resource = type.kind == TypeKind::unknown && variable.initializer.empty() &&
                                 variable.registers.empty() &&
                                 variable.qualifiers.last_of({"static", "groupshared"}).empty();
    if (may_be_resource) return type.doubt;
  }
  return {};
}

}  // namespace

void add_hlsl_resources(const Evidence& evidence, ShaderFacts& facts) {
  facts.resources = declared_hlsl_resources(evidence, Language::hlsl, facts.target);
  facts.doubt = doubt_about(*evidence.declarations);
}

}  // namespace core
