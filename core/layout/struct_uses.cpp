#include "core/layout/struct_uses.hpp"

#include <set>

namespace core {

std::vector<StructUse> struct_uses(const ShaderFacts& facts) {
  std::vector<StructUse> uses;
  std::set<const TypeLayout*> seen;
  const auto visit = [&](this const auto& self, const Resource& resource, const TypeLayout& outer,
                         Majorness majorness) -> void {
    const TypeLayout& layout = outer.innermost();
    if (layout.type->kind != TypeKind::structure || !seen.insert(&layout).second) return;
    uses.push_back({&resource, &layout, majorness});
    for (const MemberLayout& member : layout.members)
      self(resource, *member.layout,
           member.field->majorness == Majorness::inherited ? majorness : member.field->majorness);
  };
  for (const Resource& resource : facts.resources) {
    if (resource.layout) visit(resource, *resource.layout->root, resource.layout->options.majorness);
  }
  return uses;
}

}  // namespace core
