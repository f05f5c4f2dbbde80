#include "core/languages/hlsl/builtin_types.hpp"

#include "core/base/text.hpp"
#include "core/sema/type_names.hpp"

namespace core {
namespace {

constexpr std::array hlsl_scalars{
    ScalarName{"dword", Scalar::uint32},
    ScalarName{"int8_t4_packed", Scalar::uint32},
    ScalarName{"uint8_t4_packed", Scalar::uint32},
};
/// Each with the type that it is when 16-bit types are on.
constexpr std::array hlsl_low_precision{
    ScalarName{"half", Scalar::float16},       ScalarName{"min16float", Scalar::float16},
    ScalarName{"min10float", Scalar::float16}, ScalarName{"min16int", Scalar::int16},
    ScalarName{"min12int", Scalar::int16},     ScalarName{"min16uint", Scalar::uint16},
};

bool is_texture(std::string_view name, std::string_view family) {
  return name.starts_with(family) &&
         is_one_of(name.substr(family.size()),
                   {"1D", "1DArray", "2D", "2DArray", "2DMS", "2DMSArray", "3D", "Cube", "CubeArray"});
}

std::optional<ResourceTraits> hlsl_resource_traits(std::string_view name) {
  using enum ResourceKind;
  if (name == "ConstantBuffer") return ResourceTraits{uniform_buffer, SlotClass::b};
  if (name == "ParameterBlock") return ResourceTraits{parameter_block, SlotClass::b};
  if (name == "TextureBuffer") return ResourceTraits{texture_buffer};
  if (name == "RaytracingAccelerationStructure") return ResourceTraits{acceleration_structure};
  if (name == "SubpassInput" || name == "SubpassInputMS") return ResourceTraits{input_attachment};
  if (is_texture(name, "Sampler") || name.starts_with("vk::SampledTexture"))
    return ResourceTraits{combined_sampler};
  if (is_texture(name, "FeedbackTexture") || is_texture(name, "WTexture")) {
    return ResourceTraits{storage_image, SlotClass::u};
  }
  if (is_one_of(name, {"SamplerState", "SamplerComparisonState", "sampler"})) {
    return ResourceTraits{sampler, SlotClass::s};
  }
  if (name == "AppendStructuredBuffer" || name == "ConsumeStructuredBuffer") {
    return ResourceTraits{.kind = structured_buffer, .register_class = SlotClass::u, .has_counter = true};
  }

  bool writes = false;
  for (const std::string_view prefix : {"RW", "RasterizerOrdered"}) {
    if (!name.starts_with(prefix)) continue;
    name.remove_prefix(prefix.size());
    writes = true;
  }
  const SlotClass register_class = writes ? SlotClass::u : SlotClass::t;
  if (name == "StructuredBuffer") return ResourceTraits{structured_buffer, register_class};
  if (name == "ByteAddressBuffer") return ResourceTraits{byte_address_buffer, register_class};
  if (name == "Buffer") return ResourceTraits{writes ? storage_texel_buffer : texel_buffer, register_class};
  if (is_texture(name, "Texture")) return ResourceTraits{writes ? storage_image : texture, register_class};
  return std::nullopt;
}

}  // namespace

BuiltinType hlsl_type(std::string_view name, bool has_16_bit_types) {
  for (const auto scalars : std::array<std::span<const ScalarName>, 2>{common_scalars, hlsl_scalars}) {
    for (const ScalarName& candidate : scalars) {
      if (const auto shape = shape_after(candidate.name, name))
        return numeric_type(name, candidate.scalar, *shape);
    }
  }
  for (const ScalarName& candidate : hlsl_low_precision) {
    const std::optional<Shape> shape = shape_after(candidate.name, name);
    if (!shape) continue;
    if (has_16_bit_types) return numeric_type(name, candidate.scalar, *shape);
    // It is stored in four bytes, and still is a type of its own.
    const bool is_minimum = candidate.name != "half";
    return {numeric_type(name, is_minimum ? Scalar::min16 : Scalar::float32, *shape).lowered,
            {candidate.scalar, is_minimum}};
  }
  if (name == "vector") return numeric_type(name, Scalar::float32, {TypeKind::vector, 4});
  if (name == "matrix") return numeric_type(name, Scalar::float32, {TypeKind::matrix, 4, 4});
  if (name == "vk::BufferPointer") return {make_type({.kind = TypeKind::pointer, .name = std::string{name}})};
  std::optional<ResourceTraits> traits = hlsl_resource_traits(name);
  return traits ? resource_type(name, std::move(*traits)) : BuiltinType{};
}

bool needs_native_16_bit(std::string_view name) {
  return shape_after("float16_t", name) || shape_after("int16_t", name) || shape_after("uint16_t", name);
}

}  // namespace core
