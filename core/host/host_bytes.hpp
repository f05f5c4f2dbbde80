// What a C++ type has at a byte, or under a name.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/host.hpp"

namespace core {

/// A member at any depth, with its offset from the start of the whole type.
struct HostMember {
  const HostType* type = nullptr;
  Bytes offset = 0;

  [[nodiscard]] Bytes end() const { return offset + type->size; }
};

struct HostPart {
  HostMember part;
  HostMember owner;  // the innermost member with a name of the user's: `colour`, and not its `x`
};

/// All that holds the byte at `offset`, from the outside in, and through each member of a union.
std::vector<HostPart> parts_at(const HostMember& whole, Bytes offset);

/// A record's members, with those of its bases and its anonymous members in place of them.
std::vector<HostMember> members_of(const HostMember& record);

/// `glm::vec3`, `XMFLOAT2`, `float[3]`, a SIMD register, or any struct of x, y and z.
bool is_vector_like(const HostType& type);

/// How many scalars it has, if they are all alike and leave no gap.
std::optional<std::uint64_t> count_alike_scalars(const HostType& type);

}  // namespace core
