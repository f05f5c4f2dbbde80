#pragma once

#include "core/model/layout.hpp"

namespace core::spirv {

/// `type` with each explicit offset, at any depth, raised to the first that `packing` allows after the member
/// that comes before it in memory.
TypeRef with_legal_offsets(const TypeRef& type, Packing packing);

}  // namespace core::spirv
