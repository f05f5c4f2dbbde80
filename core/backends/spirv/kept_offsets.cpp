#include "core/backends/spirv/kept_offsets.hpp"

#include <algorithm>
#include <map>

#include "core/layout/layout_engine.hpp"

namespace core::spirv {
namespace {

Bytes offset_of(const Field* field) { return field->offset ? field->offset->bytes : 0; }

/// Lays `field` out as the last member of a struct whose bytes before `start` are taken. That way the
/// engine alone decides what is allowed.
LayoutRef after_taken_bytes(Field field, Bytes start, Packing packing) {
  Type probe{.kind = TypeKind::structure};
  if (start > 0) {
    probe.fields.push_back({.type = make_type({.kind = TypeKind::scalar, .scalar = Scalar::uint8}),
                            .offset = ExplicitOffset{start - 1, OffsetSyntax::vk_offset}});
  }
  field.offset.reset();
  probe.fields.push_back(std::move(field));
  return lay_out(std::make_shared<Type>(std::move(probe)), {.packing = packing});
}

void raise_offsets(std::vector<Field>& fields, Packing packing) {
  std::vector<Field*> in_memory;
  for (Field& field : fields) in_memory.push_back(&field);
  std::ranges::stable_sort(in_memory, {}, offset_of);

  Bytes end = 0;
  for (Field* field : in_memory) {
    const LayoutRef probe = after_taken_bytes(*field, std::max(end, offset_of(field)), packing);
    const MemberLayout& placed = probe->members.back();
    if (!placed.offset) {
      field->doubt = placed.why_unknown;
      return;
    }
    field->offset = {*placed.offset, OffsetSyntax::vk_offset};
    end = *placed.offset + placed.layout->size.value_or(0);
  }
}

TypeRef raised(const TypeRef& type, Packing packing, std::map<const Type*, TypeRef>& done) {
  TypeRef& known = done[type.get()];
  if (known) return known;
  Type copy = *type;
  if (copy.element) copy.element = raised(copy.element, packing, done);
  for (Field& field : copy.fields) field.type = raised(field.type, packing, done);
  raise_offsets(copy.fields, packing);
  return known = make_type(std::move(copy));
}

}  // namespace

TypeRef with_legal_offsets(const TypeRef& type, Packing packing) {
  std::map<const Type*, TypeRef> done;
  return raised(type, packing, done);
}

}  // namespace core::spirv
