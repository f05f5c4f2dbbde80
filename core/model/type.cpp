#include "core/model/type.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "core/base/limits.hpp"

namespace core {

Bytes size_of(Scalar scalar) {
  switch (scalar) {
    case Scalar::int8:
    case Scalar::uint8:
    case Scalar::float8: return 1;
    case Scalar::int16:
    case Scalar::uint16:
    case Scalar::float16: return 2;
    case Scalar::int64:
    case Scalar::uint64:
    case Scalar::float64: return 8;
    default: return 4;
  }
}

const Field* Type::find_field(std::string_view field_name) const {
  for (const Field& field : fields) {
    if (field.is_base) {
      if (const Field* inherited = field.type->find_field(field_name)) return inherited;
    } else if (field.name == field_name) {
      return &field;
    }
  }
  return nullptr;
}

TypeRef make_type(Type type) {
  if (type.element) {
    type.depth = type.element->depth + 1;
    type.member_count = type.element->member_count;
  }
  if (type.kind == TypeKind::array) {
    type.holds_data = type.element->holds_data;
    type.holds_resources = type.element->holds_resources;
  } else if (type.kind == TypeKind::resource) {
    type.holds_data = false;
    type.holds_resources = true;
  } else if (type.kind == TypeKind::structure) {
    bool any_data = false;
    for (const Field& field : type.fields) {
      type.depth = std::max(type.depth, field.type->depth + 1);
      type.member_count += field.type->member_count + 1;
      type.holds_resources |= field.type->holds_resources;
      any_data |= field.type->holds_data;
    }
    type.holds_data = any_data || !type.holds_resources;
  }

  if (type.depth > limits::nesting) {
    return make_unknown(type.name, fmt::format("types nest deeper than the limit of {}", limits::nesting));
  }
  if (type.member_count > limits::members) {
    return make_unknown(type.name,
                        fmt::format("'{}' has more members than the limit of {}", type.name, limits::members));
  }
  return std::make_shared<Type>(std::move(type));
}

TypeRef make_unknown(std::string name, std::string why) {
  return std::make_shared<Type>(Type{.name = std::move(name), .doubt = std::move(why)});
}

TypeRef make_array(TypeRef element, std::optional<std::uint64_t> length, std::string doubt) {
  std::string dimension = "[?]";
  if (length) dimension = *length == 0 ? "[]" : fmt::format("[{}]", *length);
  // The outer dimension is written first: two of float[3] are float[2][3].
  std::string name = element->name;
  name.insert(std::min(without_arrays(element)->name.size(), name.size()), dimension);
  return make_type({.kind = TypeKind::array,
                    .name = std::move(name),
                    .doubt = std::move(doubt),
                    .element = std::move(element),
                    .length = length});
}

std::string hlsl_name_of(TypeKind kind, Scalar scalar, std::uint32_t rows, std::uint32_t columns) {
  // In the order of Scalar.
  static constexpr auto scalars = names("bool", "int8_t", "uint8_t", "float8_t", "int16_t", "uint16_t", "half",
                                        "min16float", "int", "uint", "float", "int64_t", "uint64_t", "double");
  const std::string_view name = scalars.at(std::to_underlying(scalar));
  if (kind == TypeKind::matrix) return fmt::format("{}{}x{}", name, rows, columns);
  return kind == TypeKind::vector ? fmt::format("{}{}", name, rows) : std::string{name};
}

bool is_floating(const Type& type) {
  const Scalar scalar = type.scalar;
  return type.kind != TypeKind::pointer &&
         (scalar == Scalar::float8 || scalar == Scalar::float16 || scalar == Scalar::float32 ||
          scalar == Scalar::float64 || (scalar == Scalar::min16 && !type.name.contains("int")));
}

bool any_part(const Type& type, bool (*matches)(const Type&)) {
  if (type.kind == TypeKind::array) return any_part(*type.element, matches);
  return matches(type) || std::ranges::any_of(type.fields, [matches](const Field& field) {
           return any_part(*field.type, matches);
         });
}

bool holds_structured_buffer(const Type& type) {
  return type.holds_resources && any_part(type, [](const Type& part) {
           return part.kind == TypeKind::resource && part.resource.kind == ResourceKind::structured_buffer;
         });
}

const TypeRef& without_arrays(const TypeRef& type) {
  const TypeRef* inner = &type;
  while ((*inner)->kind == TypeKind::array) inner = &(*inner)->element;
  return *inner;
}

std::optional<std::uint64_t> element_count(const Type& type) {
  if (type.kind != TypeKind::array) return 1;
  const std::optional<std::uint64_t> inner = element_count(*type.element);
  if (!inner || !type.length) return std::nullopt;
  if (*inner != 0 && *type.length > limits::buffer_bytes / *inner) return std::nullopt;
  return *inner * *type.length;
}

}  // namespace core
