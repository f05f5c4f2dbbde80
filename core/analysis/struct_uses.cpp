#include "core/analysis/struct_uses.hpp"

#include <set>

namespace core {

std::vector<StructUse> struct_uses(const ShaderFacts& facts) {
  std::vector<StructUse> uses;
  std::set<const TypeLayout*> seen;
  const auto visit = [&](this const auto& self, const Resource& resource, const TypeLayout& outer) -> void {
    const TypeLayout& layout = outer.innermost();
    if (layout.type->kind != TypeKind::structure || !seen.insert(&layout).second) return;
    uses.push_back({&resource, &layout});
    for (const MemberLayout& member : layout.members) self(resource, *member.layout);
  };
  for (const Resource& resource : facts.resources) {
    if (resource.layout) visit(resource, *resource.layout->root);
  }
  return uses;
}

}  // namespace core
