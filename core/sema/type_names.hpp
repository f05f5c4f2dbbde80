// The pieces that a dialect builds the names of its types from.
#pragma once

#include <array>

#include "core/sema/dialect.hpp"

namespace core {

struct ScalarName {
  std::string_view name;
  Scalar scalar;
};

/// The names that C's relatives agree on.
inline constexpr auto common_scalars = std::to_array<ScalarName>({
    {"float", Scalar::float32},
    {"double", Scalar::float64},
    {"int", Scalar::int32},
    {"uint", Scalar::uint32},
    {"bool", Scalar::boolean},
    {"float16_t", Scalar::float16},
    {"float32_t", Scalar::float32},
    {"float64_t", Scalar::float64},
    {"int8_t", Scalar::int8},
    {"uint8_t", Scalar::uint8},
    {"int16_t", Scalar::int16},
    {"uint16_t", Scalar::uint16},
    {"int32_t", Scalar::int32},
    {"uint32_t", Scalar::uint32},
    {"int64_t", Scalar::int64},
    {"uint64_t", Scalar::uint64},
});

/// From "", "3" or "3x4" after `prefix`. Empty when `name` is not of that form.
std::optional<Shape> shape_after(std::string_view prefix, std::string_view name);

BuiltinType numeric_type(std::string_view name, Scalar scalar, Shape shape);
BuiltinType resource_type(std::string_view name, ResourceTraits traits);

}  // namespace core
