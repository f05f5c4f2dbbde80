#include "core/analysis/storage_lowering.hpp"

#include <format>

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

}  // namespace

Lowering lower_storage_block(const Field& block) {
  const Type& type = *without_arrays(block.type);
  const std::string declarator = block.name + dimensions_of(block.type);
  if (type.fields.empty() || !type.fields.back().type->is_unsized_array()) {
    return {LoweringKind::structure, std::format("RWStructuredBuffer<{}> {};", type.name, declarator)};
  }
  if (type.fields.size() == 1) {
    return {LoweringKind::array, std::format("RWStructuredBuffer<{}> {};",
                                             slang_name_of(type.fields.front().type->element), declarator)};
  }
  return {LoweringKind::unresolved, std::format("{}* {};", type.name, declarator)};
}

}  // namespace core
