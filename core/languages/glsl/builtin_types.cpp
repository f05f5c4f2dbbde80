#include "core/languages/glsl/builtin_types.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/text.hpp"
#include "core/sema/type_names.hpp"

namespace core {
namespace {

constexpr auto glsl_scalars = std::to_array<ScalarName>(
    {{"bfloat16_t", Scalar::float16}, {"floate4m3_t", Scalar::float8}, {"floate5m2_t", Scalar::float8}});

/// Of vectors and matrices. A scalar's first is its usual one.
constexpr auto glsl_prefixes = std::to_array<ScalarName>({
    {"", Scalar::float32},     {"d", Scalar::float64},    {"i", Scalar::int32},      {"u", Scalar::uint32},
    {"b", Scalar::boolean},    {"f16", Scalar::float16},  {"f32", Scalar::float32},  {"f64", Scalar::float64},
    {"i8", Scalar::int8},      {"u8", Scalar::uint8},     {"i16", Scalar::int16},    {"u16", Scalar::uint16},
    {"i32", Scalar::int32},    {"u32", Scalar::uint32},   {"i64", Scalar::int64},    {"u64", Scalar::uint64},
    {"bf16", Scalar::float16}, {"fe4m3", Scalar::float8}, {"fe5m2", Scalar::float8},
});

/// From `vec3`, `mat4` or `mat4x3`.
std::optional<Shape> glsl_shape(std::string_view name) {
  if (const auto shape = shape_after("vec", name); shape && shape->kind == TypeKind::vector && shape->rows > 1)
    return shape;
  const std::optional<Shape> shape = shape_after("mat", name);
  if (!shape || shape->rows == 1) return std::nullopt;
  // GLSL names the columns first.
  return Shape{TypeKind::matrix, shape->kind == TypeKind::matrix ? shape->columns : shape->rows, shape->rows};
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

}  // namespace

BuiltinType glsl_type(std::string_view name) {
  for (const auto scalars : std::array<std::span<const ScalarName>, 2>{common_scalars, glsl_scalars}) {
    const auto found = std::ranges::find(scalars, name, &ScalarName::name);
    if (found != scalars.end()) return numeric_type(name, found->scalar, {});
  }
  for (const auto& [prefix, scalar] : glsl_prefixes) {
    const std::optional<Shape> shape =
        name.starts_with(prefix) ? glsl_shape(name.substr(prefix.size())) : std::nullopt;
    if (shape) return numeric_type(name, scalar, *shape);
  }
  const std::optional<ResourceKind> kind = glsl_resource_kind(name);
  return kind ? resource_type(name, {.kind = *kind}) : BuiltinType{};
}

std::string glsl_name_of(Scalar scalar, Shape shape) {
  const std::span<const ScalarName> names =
      shape.kind == TypeKind::scalar ? std::span<const ScalarName>{common_scalars} : glsl_prefixes;
  const auto found = std::ranges::find(names, scalar, &ScalarName::scalar);
  const std::string_view name = found != names.end() ? found->name : "?";
  if (shape.kind == TypeKind::scalar) return std::string{name};
  if (shape.kind == TypeKind::vector) return fmt::format("{}vec{}", name, shape.rows);
  return shape.rows == shape.columns ? fmt::format("{}mat{}", name, shape.rows)
                                     : fmt::format("{}mat{}x{}", name, shape.columns, shape.rows);
}

}  // namespace core
