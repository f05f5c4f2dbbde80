#include "core/rules/need_of_proof.hpp"

#include <algorithm>

#include "core/rules/rule.hpp"

namespace core::rules {
namespace {

bool asks_for(const Policy& policy, const Rule& rule) {
  const auto stated = policy.rules.find(rule.name);
  return stated != policy.rules.end() && stated->second.is_on;
}

/// Whether some rule needs to see its accesses, or a slot that it gets by use.
bool has_open_question(const Resource& resource, const ShaderFacts& shader) {
  if (resource.used == false) return false;
  const bool has_signature =
      std::ranges::any_of(shader.uses, [](const EntryUse& use) { return use.root_signature != nullptr; });
  const bool has_packoffset = resource.layout && shader.target_traits().takes_spirv() &&
                              std::ranges::any_of(resource.layout->root->type->fields, &Field::has_packoffset);
  return resource.slot.count != 1U || resource.slot.is_in_heap || (resource.slot.automatic && has_signature) ||
         (resource.image && !resource.image->declared.empty()) || has_packoffset;
}

/// As if the compiler kept all that is reached by name.
ShaderFacts with_all_used(ShaderFacts shader) {
  for (EntryUse& use : shader.uses) use.is_proven = use.resources.has_value();
  for (Resource& resource : shader.resources) {
    if (resource.referenced == true) resource.used = true;
  }
  return shader;
}

}  // namespace

bool needs_proof_of_use(std::span<const ShaderFacts> shaders) {
  for (const ShaderFacts& shader : shaders) {
    const auto is_open = [&shader](const Resource& resource) { return has_open_question(resource, shader); };
    if (asks_for(shader.policy, unused_resource()) || asks_for(shader.policy, binding_gap()) ||
        std::ranges::any_of(shader.resources, is_open))
      return true;
  }
  // Less use never gives another finding, so where the most use gives none, nothing is left to prove.
  const std::vector<ShaderFacts> at_most{std::from_range, shaders | std::views::transform(with_all_used)};
  return std::ranges::any_of(run_rules(at_most),
                             [](const Finding& finding) { return finding.rule != unused_resource().name; });
}

}  // namespace core::rules
