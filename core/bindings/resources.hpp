// From declarations, and the compiler's answer if it has come, to resources with their slots and layouts.
#pragma once

#include "core/model/compile.hpp"
#include "core/model/facts.hpp"
#include "core/sema/declarations.hpp"

namespace core {

struct Evidence {
  const Declarations* declarations = nullptr;
  const CompileResult* compiled = nullptr;  // null until the compiler answers
  std::optional<PackingChoice> packing;
};

/// Empty for any other kind of resource.
inline std::optional<StorageImage> storage_image_of(const Field& field, ResourceKind kind) {
  if (kind != ResourceKind::storage_image && kind != ResourceKind::storage_texel_buffer) return std::nullopt;
  const Type& type = *without_arrays(field.type);
  if (type.name.starts_with("Feedback")) return std::nullopt;
  // HLSL's default; GLSL's element types are glslang's to check.
  const bool is_bare = !type.element && type.name.starts_with("RW");
  return StorageImage{
      field.image_format,
      is_bare ? make_type({.kind = TypeKind::vector, .name = "float4", .rows = 4}) : type.element};
}

/// The fields of Resource that say what it is called and where it is declared.
inline Resource resource_named_by(const Field& field, ResourceKind kind) {
  return {.name = field.name,
          .kind = kind,
          .type_name = field.type->name,
          .name_range = field.name_range,
          .variable_range = field.name_range,
          .end = field.end,
          .slot = {.count = element_count(*field.type)},
          .is_declared_unsized = field.type->is_unsized_array(),
          .image = storage_image_of(field, kind)};
}

/// By its attributes, which only Vulkan heeds. Elsewhere it is a loose uniform.
inline bool is_specialization_constant(const Variable& variable) {
  return !variable.qualifiers
              .last_of({"vk::constant_id", "specializationconstant", "vk::specialization_constant"})
              .empty();
}

inline std::string no_slots_on(Target target) {
  return fmt::format("the tool that builds for {} chooses the slot", name_of(target));
}

}  // namespace core
