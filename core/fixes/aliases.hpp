#pragma once

#include "core/fixes/affected_types.hpp"

namespace core {

/// Whether a shader can write a buffer of this kind, or read what another has written.
constexpr bool is_storage(ResourceKind kind) {
  using enum ResourceKind;
  return kind == storage_buffer || kind == structured_buffer || kind == byte_address_buffer;
}

/// Where one shader may reach the memory of a changed buffer through a type that would not change with it:
/// another buffer on the same binding, or a cast between buffer references.
SourceRange other_view_of(const AffectedTypes& affected, const Declarations& source, const ShaderFacts& facts);

}  // namespace core
