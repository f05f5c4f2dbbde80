#include "core/fixes/aliases.hpp"

#include <algorithm>
#include <ranges>

#include "core/sema/mentions.hpp"

namespace core {
namespace {

/// D3D allows no aliases: of two buffers in one register, an entry point uses only one.
bool are_aliases(const Resource& one, const Resource& other) {
  const Slot& slot = one.slot;
  return slot.slot_class >= SlotClass::descriptor && slot.index && slot.index == other.slot.index &&
         slot.space == other.slot.space &&
         (one.kind == other.kind || (is_storage(one.kind) && is_storage(other.kind)));
}

/// Text that did not parse may be one too.
SourceRange reference_cast_in(const Declarations& source, const ShaderFacts& facts) {
  NameSet names;
  for (const Resource& resource : facts.resources) {
    if (resource.kind == ResourceKind::buffer_reference) names.insert(resource.name);
  }
  const auto is_named = [&](TokenIndex at) { return names.contains(source.token(at).text); };
  for (const ItemId item : items_mentioning(source, is_named)) {
    const Body& body = body_of(source, item);
    if (!body.is_complete()) return body.declaration().first_token().range;
    for (const Reference& reference : body.references()) {
      const SyntaxNode node = reference.node;
      const bool is_cast = node.parent().is(SyntaxKind::call) && body.is_type(node);
      if ((is_cast || node.is(SyntaxKind::error)) && is_named(reference.token))
        return source.token(reference.token).range;
    }
  }
  return {};
}

}  // namespace

SourceRange other_view_of(const AffectedTypes& affected, const Declarations& source, const ShaderFacts& facts) {
  for (const auto& [buffer, other] : std::views::cartesian_product(affected.buffers, facts.resources)) {
    const bool has_same_type = other.layout && other.layout->root->type->end == buffer->layout->root->type->end;
    if (!has_same_type && are_aliases(*buffer, other)) return other.name_range;
  }
  const bool is_referenced =
      std::ranges::contains(affected.buffers, ResourceKind::buffer_reference, &Resource::kind);
  return is_referenced ? reference_cast_in(source, facts) : SourceRange{};
}

}  // namespace core
