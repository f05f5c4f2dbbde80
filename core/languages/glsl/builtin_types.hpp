#pragma once

#include "core/sema/dialect.hpp"

namespace core {

BuiltinType glsl_type(std::string_view name);
/// `ivec3` or `mat4x3`.
std::string glsl_name_of(Scalar scalar, Shape shape);

}  // namespace core
