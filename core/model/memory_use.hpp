// Memory that no binding supplies, and that a target gives an entry point only so much of.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/type.hpp"

namespace core {

enum class MemoryKind : std::uint8_t { shared, mesh_payload, ray_payload, hit_attributes, callable_data };
template <>
inline constexpr auto enum_names<MemoryKind> =
    names("shared memory", "mesh payload", "ray payload", "hit attributes", "callable data");

struct MemoryUse {
  struct Part {
    std::string name;
    SourceRange range;
    Bytes end = 0;
  };

  MemoryKind kind = MemoryKind::shared;
  std::vector<Part> parts;  // as far as their sizes are known
  std::optional<Bytes> size;
  std::string note;  // why there is no size, or what it rests on
  std::optional<Bytes> limit;
  bool limit_is_hard = false;  // else some devices have more, or pack it closer
  std::string limit_origin;    // "D3D12 allows"
};

}  // namespace core
