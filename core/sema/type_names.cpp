#include "core/sema/type_names.hpp"

namespace core {

std::optional<Shape> shape_after(std::string_view prefix, std::string_view name) {
  if (!name.starts_with(prefix)) return std::nullopt;
  const std::string_view suffix = name.substr(prefix.size());
  const auto is_dimension = [](char digit) { return digit >= '1' && digit <= '4'; };
  if (suffix.empty()) return Shape{};
  if (!is_dimension(suffix[0])) return std::nullopt;
  const auto first = static_cast<std::uint32_t>(suffix[0] - '0');
  if (suffix.size() == 1) return Shape{TypeKind::vector, first};
  if (suffix.size() != 3 || suffix[1] != 'x' || !is_dimension(suffix[2])) return std::nullopt;
  return Shape{TypeKind::matrix, first, static_cast<std::uint32_t>(suffix[2] - '0')};
}

BuiltinType numeric_type(std::string_view name, Scalar scalar, Shape shape) {
  return {make_type({.kind = shape.kind,
                     .name = std::string{name},
                     .scalar = scalar,
                     .rows = shape.rows,
                     .columns = shape.columns}),
          {scalar}};
}

BuiltinType resource_type(std::string_view name, ResourceTraits traits) {
  return {make_type({.kind = TypeKind::resource, .name = std::string{name}, .resource = std::move(traits)})};
}

}  // namespace core
