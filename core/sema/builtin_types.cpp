#include "core/sema/builtin_types.hpp"

#include <algorithm>
#include <array>

#include "core/base/text.hpp"

namespace core {
namespace {

struct ScalarName {
  std::string_view name;
  Scalar scalar;
  std::string_view glsl_prefix = "-";  // of its vectors and matrices
};

constexpr std::array shared_scalars{
    ScalarName{"float", Scalar::float32, ""},        ScalarName{"double", Scalar::float64, "d"},
    ScalarName{"int", Scalar::int32, "i"},           ScalarName{"uint", Scalar::uint32, "u"},
    ScalarName{"bool", Scalar::boolean, "b"},        ScalarName{"float16_t", Scalar::float16, "f16"},
    ScalarName{"float32_t", Scalar::float32, "f32"}, ScalarName{"float64_t", Scalar::float64, "f64"},
    ScalarName{"int8_t", Scalar::int8, "i8"},        ScalarName{"uint8_t", Scalar::uint8, "u8"},
    ScalarName{"int16_t", Scalar::int16, "i16"},     ScalarName{"uint16_t", Scalar::uint16, "u16"},
    ScalarName{"int32_t", Scalar::int32, "i32"},     ScalarName{"uint32_t", Scalar::uint32, "u32"},
    ScalarName{"int64_t", Scalar::int64, "i64"},     ScalarName{"uint64_t", Scalar::uint64, "u64"},
};
constexpr std::array glsl_scalars{
    ScalarName{"bfloat16_t", Scalar::float16, "bf16"},
    ScalarName{"floate4m3_t", Scalar::float8, "fe4m3"},
    ScalarName{"floate5m2_t", Scalar::float8, "fe5m2"},
};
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

struct Shape {
  TypeKind kind = TypeKind::scalar;
  std::uint32_t first = 1;
  std::uint32_t second = 1;
};

/// From "", "3" or "3x4".
std::optional<Shape> shape_of(std::string_view suffix) {
  const auto is_dimension = [](char digit) { return digit >= '1' && digit <= '4'; };
  if (suffix.empty()) return Shape{};
  if (!is_dimension(suffix[0])) return std::nullopt;
  const auto first = static_cast<std::uint32_t>(suffix[0] - '0');
  if (suffix.size() == 1) return Shape{TypeKind::vector, first};
  if (suffix.size() != 3 || suffix[1] != 'x' || !is_dimension(suffix[2])) return std::nullopt;
  return Shape{TypeKind::matrix, first, static_cast<std::uint32_t>(suffix[2] - '0')};
}

std::optional<Shape> shape_after(std::string_view prefix, std::string_view name) {
  return name.starts_with(prefix) ? shape_of(name.substr(prefix.size())) : std::nullopt;
}

TypeRef numeric(std::string_view name, Scalar scalar, Shape shape) {
  return make_type({.kind = shape.kind,
                    .name = std::string{name},
                    .scalar = scalar,
                    .rows = shape.first,
                    .columns = shape.second});
}

TypeRef resource(std::string_view name, ResourceTraits traits) {
  return make_type({.kind = TypeKind::resource, .name = std::string{name}, .resource = std::move(traits)});
}

TypeRef glsl_numeric(std::string_view name, const ScalarName& candidate) {
  if (name == candidate.name) return numeric(name, candidate.scalar, {});
  if (!name.starts_with(candidate.glsl_prefix)) return nullptr;
  const std::string_view rest = name.substr(candidate.glsl_prefix.size());
  if (const auto shape = shape_after("vec", rest);
      shape && shape->kind == TypeKind::vector && shape->first > 1) {
    return numeric(name, candidate.scalar, *shape);
  }
  const std::optional<Shape> shape = shape_after("mat", rest);
  if (!shape || shape->first == 1) return nullptr;
  // GLSL names the columns first.
  const std::uint32_t rows = shape->kind == TypeKind::matrix ? shape->second : shape->first;
  return numeric(name, candidate.scalar, {TypeKind::matrix, rows, shape->first});
}

std::optional<ResourceKind> glsl_resource_kind(std::string_view name) {
  if (name == "sampler" || name == "samplerShadow") return ResourceKind::sampler;
  if (name == "atomic_uint") return ResourceKind::counter;
  if (is_one_of(name, {"accelerationStructureEXT", "accelerationStructureNV"})) {
    return ResourceKind::acceleration_structure;
  }
  for (const std::string_view prefix : {"", "i", "u", "f16", "i64", "u64"}) {
    if (!name.starts_with(prefix)) continue;
    const std::string_view rest = name.substr(prefix.size());
    if (rest == "subpassInput" || rest == "subpassInputMS") return ResourceKind::input_attachment;
    const std::size_t split_at = std::min(rest.find_first_of("123BCE"), rest.size());
    const std::string_view family = rest.substr(0, split_at);
    const std::string_view dimension = rest.substr(split_at);
    if (!is_one_of(family, {"sampler", "texture", "image"})) continue;
    if (dimension == "Buffer")
      return family == "image" ? ResourceKind::storage_texel_buffer : ResourceKind::texel_buffer;
    if (!is_one_of(dimension.substr(0, 2), {"1D", "2D", "3D", "Cu", "Ex"})) continue;
    if (family == "image") return ResourceKind::storage_image;
    return family == "sampler" ? ResourceKind::combined_sampler : ResourceKind::texture;
  }
  return std::nullopt;
}

TypeRef glsl_type(std::string_view name) {
  for (const ScalarName& candidate : shared_scalars) {
    if (TypeRef type = glsl_numeric(name, candidate)) return type;
  }
  for (const ScalarName& candidate : glsl_scalars) {
    if (TypeRef type = glsl_numeric(name, candidate)) return type;
  }
  const std::optional<ResourceKind> kind = glsl_resource_kind(name);
  return kind ? resource(name, {.kind = *kind}) : nullptr;
}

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

TypeRef hlsl_type(std::string_view name, const ReadOptions& options) {
  for (const ScalarName& candidate : shared_scalars) {
    if (const auto shape = shape_after(candidate.name, name)) return numeric(name, candidate.scalar, *shape);
  }
  for (const ScalarName& candidate : hlsl_scalars) {
    if (const auto shape = shape_after(candidate.name, name)) return numeric(name, candidate.scalar, *shape);
  }
  for (const ScalarName& candidate : hlsl_low_precision) {
    const std::optional<Shape> shape = shape_after(candidate.name, name);
    if (!shape) continue;
    if (options.conventions.native_16_bit == true || options.language == Language::slang)
      return numeric(name, candidate.scalar, *shape);
    return numeric(name, candidate.name == "half" ? Scalar::float32 : Scalar::min16, *shape);
  }
  if (name == "vector") return numeric(name, Scalar::float32, {TypeKind::vector, 4});
  if (name == "matrix") return numeric(name, Scalar::float32, {TypeKind::matrix, 4, 4});
  std::optional<ResourceTraits> traits = hlsl_resource_traits(name);
  return traits ? resource(name, std::move(*traits)) : nullptr;
}

}  // namespace

TypeRef builtin_type(std::string_view name, const ReadOptions& options) {
  return options.language == Language::glsl ? glsl_type(name) : hlsl_type(name, options);
}

bool needs_native_16_bit(std::string_view name) {
  return shape_after("float16_t", name) || shape_after("int16_t", name) || shape_after("uint16_t", name);
}

}  // namespace core
