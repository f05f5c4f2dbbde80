#pragma once

#include "core/sema/dialect.hpp"

namespace core {

BuiltinType hlsl_type(std::string_view name, bool has_16_bit_types);

/// Whether HLSL has this type only under `-enable-16bit-types`.
bool needs_native_16_bit(std::string_view name);

}  // namespace core
