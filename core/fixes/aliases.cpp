#include "core/fixes/aliases.hpp"

#include <algorithm>
#include <ranges>

namespace core {
namespace {

/// D3D allows no aliases: of two buffers in one register, an entry point uses only one.
bool are_aliases(const Resource& one, const Resource& other) {
  const Slot& slot = one.slot;
  return slot.slot_class >= SlotClass::descriptor && slot.index && slot.index == other.slot.index &&
         slot.space == other.slot.space &&
         (one.kind == other.kind || (is_storage(one.kind) && is_storage(other.kind)));
}

SourceRange reference_cast_in(const Declarations& source, const ShaderFacts& facts) {
  for (const Resource& resource : facts.resources) {
    if (resource.kind != ResourceKind::buffer_reference) continue;
    const auto is_cast = [&resource](const Token& name, const Token& next) {
      return name.is(resource.name) && next.is("(");
    };
    const auto cast = std::ranges::adjacent_find(source.tokens, is_cast);
    if (cast != source.tokens.end()) return cast->range;
  }
  return {};
}

}  // namespace

SourceRange other_view_of(const StructHolders& holders, const Declarations& source, const ShaderFacts& facts) {
  for (const auto& [buffer, other] : std::views::cartesian_product(holders.buffers, facts.resources)) {
    const bool has_same_type = other.layout && other.layout->root->type->end == buffer->layout->root->type->end;
    if (!has_same_type && are_aliases(*buffer, other)) return other.name_range;
  }
  const bool is_referenced =
      std::ranges::contains(holders.buffers, ResourceKind::buffer_reference, &Resource::kind);
  return is_referenced ? reference_cast_in(source, facts) : SourceRange{};
}

}  // namespace core
