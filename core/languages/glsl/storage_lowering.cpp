#include "core/languages/glsl/storage_lowering.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace core {
namespace {

/// `[2][3]` from an array's name.
std::string dimensions_of(const TypeRef& type) { return type->name.substr(without_arrays(type)->name.size()); }

std::string slang_name_of(const TypeRef& type) {
  const Type& inner = *without_arrays(type);
  const bool is_numeric =
      inner.kind == TypeKind::scalar || inner.kind == TypeKind::vector || inner.kind == TypeKind::matrix;
  if (!is_numeric) return type->name;
  // Slang keeps GLSL's order of the two dimensions, and swaps what it calls them.
  return hlsl_name_of(inner.kind, inner.scalar, inner.kind == TypeKind::matrix ? inner.columns : inner.rows,
                      inner.rows) +
         dimensions_of(type);
}

bool lacks(Target target, Scalar scalar) {
  const bool is_byte = scalar == Scalar::int8 || scalar == Scalar::uint8 || scalar == Scalar::float8;
  switch (target) {
    case Target::d3d12: return is_byte;
    case Target::metal: return scalar == Scalar::float64 || scalar == Scalar::float8;
    case Target::webgpu:
      return is_byte || scalar == Scalar::int16 || scalar == Scalar::uint16 || scalar >= Scalar::int64;
    default: return false;
  }
}

void add_lacking(std::vector<std::string>& names, const Type& type, Target target) {
  if (type.element) return add_lacking(names, *type.element, target);
  for (const Field& field : type.fields) add_lacking(names, *field.type, target);
  if (lacks(target, type.scalar)) add_unique(names, hlsl_name_of(TypeKind::scalar, type.scalar, 1, 1));
}

}  // namespace

Lowering lower_storage_block(const Variable& block, Target target) {
  const Type& type = *without_arrays(block.field.type);
  const std::string declarator = block.field.name + dimensions_of(block.field.type);
  const std::string_view buffer = block.qualifiers.has("readonly") ? "StructuredBuffer" : "RWStructuredBuffer";
  Lowering lowering{LoweringKind::unresolved, fmt::format("{}* {};", type.name, declarator)};
  if (type.fields.empty() || !type.fields.back().type->is_unsized_array()) {
    lowering = {LoweringKind::structure, fmt::format("{}<{}> {};", buffer, type.name, declarator)};
  } else if (type.fields.size() == 1) {
    lowering = {LoweringKind::array, fmt::format("{}<{}> {};", buffer,
                                                 slang_name_of(type.fields.front().type->element), declarator)};
  }

  std::vector<std::string> notes;
  if (lowering.kind != LoweringKind::unresolved && block.qualifiers.has("readonly"))
    notes.emplace_back("Slang itself emits the writable form, though the block is readonly");
  std::vector<std::string> lacking;
  add_lacking(lacking, type, target);
  if (!lacking.empty()) notes.push_back(fmt::format("{} has no {}", name_of(target), join(lacking, " or ")));
  lowering.note = join(notes, "; ");
  return lowering;
}

}  // namespace core
