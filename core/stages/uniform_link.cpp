// The loose uniforms of two stages, which OpenGL links into one set.
#include <fmt/format.h>
#include <algorithm>

#include "core/stages/stage_link.hpp"

namespace core {
namespace {

/// GLSL 4.60, 4.2: structs are one type only with one name, and members of the same names and types. What is
/// unknown differs from nothing, and the linker gives an unsized array its length.
bool are_other_types(const Type& a, const Type& b) {
  if (a.kind == TypeKind::unknown || b.kind == TypeKind::unknown || !a.doubt.empty() || !b.doubt.empty())
    return false;
  if (a.kind != b.kind) return true;
  if (a.kind == TypeKind::array)
    return (a.length > 0 && b.length > 0 && a.length != b.length) || are_other_types(*a.element, *b.element);
  if (a.kind != TypeKind::structure && a.kind != TypeKind::resource)
    return a.scalar != b.scalar || a.rows != b.rows || a.columns != b.columns;
  return a.name != b.name || !std::ranges::equal(a.fields, b.fields, [](const Field& x, const Field& y) {
           return x.name == y.name && !are_other_types(*x.type, *y.type);
         });
}

/// Empty when the two can be in one program.
std::string conflict_of(const LooseUniform& ours, const LooseUniform& theirs, const StageRef& earlier,
                        const StageRef& later) {
  const auto differs = [&](std::string_view name, std::string_view here, std::string_view there) {
    return fmt::format("the uniform '{}' is {} in {} and {} in {}", name, here, later.name(), there,
                       earlier.name());
  };
  if (ours.name != theirs.name) {
    const std::optional<std::uint32_t> shared = ours.location_shared_with(theirs);
    // What one stage has both of is an overlap within it.
    const auto declares = [](const StageRef& stage, const LooseUniform& uniform) {
      return std::ranges::contains(stage.use().interface.uniforms, uniform.name, &LooseUniform::name);
    };
    if (!shared || declares(earlier, ours) || declares(later, theirs)) return {};
    return fmt::format("the uniforms '{}' in {} and '{}' in {} both have location {}", ours.name, later.name(),
                       theirs.name, earlier.name(), *shared);
  }
  if (are_other_types(*ours.type, *theirs.type)) {
    return differs(ours.name, ours.type->name,
                   theirs.type->name + (ours.type->name == theirs.type->name ? " with other members" : ""));
  }
  if (ours.location && theirs.location && ours.location != theirs.location)
    return differs(ours.name, fmt::format("at location {}", *ours.location),
                   fmt::format("at {}", *theirs.location));
  for (const auto& [path, precision] : ours.precisions) {
    const auto other = theirs.precisions.find(path);
    if (other != theirs.precisions.end() && other->second != precision)
      return differs(path, precision, other->second) + ": GLSL ES needs one precision";
  }
  return {};
}

}  // namespace

std::vector<Mismatch> uniform_mismatches(const StageRef& earlier, const StageRef& later) {
  std::vector<Mismatch> found;
  for (const LooseUniform& ours : later.use().interface.uniforms) {
    for (const LooseUniform& theirs : earlier.use().interface.uniforms) {
      std::string conflict = conflict_of(ours, theirs, earlier, later);
      if (conflict.empty()) continue;
      found.push_back({MismatchKind::block,
                       ours.range,
                       std::move(conflict),
                       {theirs.range, fmt::format("{} as {} declares it", theirs.name, earlier.name())}});
      break;
    }
  }
  return found;
}

}  // namespace core
