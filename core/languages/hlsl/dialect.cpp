#include "core/languages/hlsl/dialect.hpp"

#include <algorithm>
#include <set>

#include "core/base/text.hpp"
#include "core/languages/hlsl/builtin_types.hpp"
#include "core/model/target_traits.hpp"

namespace core {
namespace {

bool is_hlsl_qualifier(std::string_view word) {
  static const std::set<std::string_view> words{
      std::from_range,
      split(
          "const in out inout uniform static extern shared groupshared volatile precise inline export "
          "row_major column_major snorm unorm globallycoherent reordercoherent nointerpolation noperspective "
          "linear centroid sample point line lineadj triangle triangleadj vertices indices primitives payload",
          ' ')};
  return words.contains(word);
}

}  // namespace

BuiltinType HlslDialect::builtin_type(std::string_view name, const ReadOptions& options) const {
  return hlsl_type(name, options.conventions.native_16_bit == true);
}

std::string HlslDialect::name_of(Component component, Shape shape) const {
  std::string name = hlsl_name_of(shape.kind, component.scalar, shape.rows, shape.columns);
  if (!component.is_minimum) return name;
  const Scalar wide = component.scalar == Scalar::int16 ? Scalar::int32 : Scalar::uint32;
  return "min16" +
         hlsl_name_of(shape.kind, component.is_floating() ? Scalar::float32 : wide, shape.rows, shape.columns);
}

std::vector<std::string_view> HlslDialect::builtin_texts() const {
  return {
#include "core/languages/hlsl/builtins_functions.inc"
      ,
#include "core/languages/hlsl/builtins_resources.inc"
      ,
#include "core/languages/hlsl/builtins_ray_tracing.inc"
      ,
#include "core/languages/hlsl/builtins_work_graphs.inc"
      ,
#include "core/languages/hlsl/builtins_vulkan.inc"
  };
}

void HlslDialect::place(Field& field, const FieldSite& site) const {
  const bool is_spirv = traits_of(site.options->target).takes_spirv();
  // Of several, DXC takes the last for D3D and the first for SPIR-V.
  if (!site.packoffsets.empty())
    field.offset = {is_spirv ? site.packoffsets.front() : site.packoffsets.back(), OffsetSyntax::packoffset};
  if (is_spirv) place_at_offset(field, *site.qualifiers, "vk::offset", OffsetSyntax::vk_offset);
  if (site.is_member || site.registers.empty() || without_arrays(field.type)->kind == TypeKind::resource)
    return;
  // A loose constant's register is its place among the others. For D3D, DXC takes the last register whatever
  // its letter, even the `t` of a struct that holds a texture.
  const bool takes_any = is_dxil(*site.options);
  const Register& assigned = takes_any ? site.registers.back() : site.registers.front();
  if (assigned.unreadable && field.type->holds_data) field.doubt = "its register cannot be read";
  if (assigned.index && (takes_any || assigned.letter == 'c'))
    field.offset = {Bytes{*assigned.index} * 16, OffsetSyntax::c_register};
}

bool HlslDialect::may_take_bytes(const Field& resource, const ReadOptions& options) const {
  return is_dxil(options) && (resource.offset || holds_structured_buffer(*resource.type));
}

bool HlslDialect::needs_16_bit_types(Tokens tokens) const {
  return std::ranges::any_of(tokens, needs_native_16_bit, &Token::text);
}

bool HlslDialect::is_dxil(const ReadOptions& options) const { return traits_of(options.target).takes_dxil(); }

const Dialect& hlsl_dialect() {
  static const HlslDialect dialect{{.is_qualifier = is_hlsl_qualifier,
                                    .has_cpp_declarations = true,
                                    .has_annotations = true,
                                    .has_effects = true,
                                    .has_casts = true},
                                   {.conversions = Conversions::scored,
                                    .constants_need_static = true,
                                    .is_named_in_own_initializer = true,
                                    .locals_hide_functions = true,
                                    .has_untyped_literals = true,
                                    .has_raw_memory = true,
                                    .flattens_structs = true}};
  return dialect;
}

}  // namespace core
