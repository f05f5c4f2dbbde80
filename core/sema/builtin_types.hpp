#pragma once

#include <optional>
#include <string_view>

#include "core/model/type.hpp"
#include "core/sema/read_options.hpp"

namespace core {

/// The scalar, vector, matrix or resource type that the language calls `name`, or null.
/// A resource comes without its element type.
TypeRef builtin_type(std::string_view name, const ReadOptions& options);

/// Whether HLSL has this type only under `-enable-16bit-types`.
bool needs_native_16_bit(std::string_view name);

}  // namespace core
