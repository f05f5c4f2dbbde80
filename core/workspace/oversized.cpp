#include "core/workspace/oversized.hpp"

#include <fmt/format.h>
#include <unordered_map>

#include "core/base/limits.hpp"

namespace core {
namespace {

/// Sizes with no padding. They are doubles so that they cannot overflow.
class LeastSizes {
 public:
  double of(const Type& type) {
    if (type.kind == TypeKind::array) return static_cast<double>(type.length.value_or(1)) * of(*type.element);
    if (type.kind == TypeKind::structure) return of_struct(type);
    if (type.kind == TypeKind::resource || type.kind == TypeKind::unknown) return 0;
    return (type.scalar >= Scalar::int32 ? 4.0 : 1.0) * type.rows * type.columns;
  }

 private:
  double of_struct(const Type& type) {
    if (const auto known = structs_.find(&type); known != structs_.end()) return known->second;
    double size = 0;
    for (const Field& field : type.fields) size += field.bit_width ? 0 : of(*field.type);
    return structs_[&type] = size;
  }

  std::unordered_map<const Type*, double> structs_;
};

/// An array of buffers is no larger a buffer.
const Type& contents_of(const Variable& variable) {
  const Type& one = *without_arrays(variable.field.type);
  if (one.kind == TypeKind::resource && one.element) return *one.element;
  return variable.is_block ? one : *variable.field.type;
}

}  // namespace

std::optional<Problem> oversized_variable(const Declarations& declarations) {
  LeastSizes sizes;
  for (const Variable& variable : declarations.variables) {
    if (sizes.of(contents_of(variable)) > static_cast<double>(limits::buffer_bytes)) {
      return Problem{ProblemKind::compiler_failed, variable.field.name_range,
                     fmt::format("'{}' is larger than the limit of 4 GiB, so compile errors are not checked. "
                                 "Check the lengths of its arrays",
                                 variable.field.name)};
    }
  }
  return std::nullopt;
}

}  // namespace core
