// What a D3D12 root signature gives to each stage.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/model/resource.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

enum class Visibility : std::uint8_t { all, vertex, hull, domain, geometry, pixel, amplification, mesh };

template <>
inline constexpr auto enum_names<Visibility> =
    names("all", "vertex", "hull", "domain", "geometry", "pixel", "amplification", "mesh");

enum class RootKind : std::uint8_t { constants, descriptor, table, static_sampler };

struct RootRange {
  SlotClass slot_class = SlotClass::b;
  std::uint32_t space = 0;
  std::uint32_t first = 0;
  std::uint64_t end = 0;  // 2^32 when it is unbounded
  SourceRange range;      // of its register
};

struct RootParameter {
  RootKind kind = RootKind::descriptor;
  std::optional<std::uint32_t> index;  // a static sampler has none
  std::string text;
  Visibility visibility = Visibility::all;
  std::uint32_t cost = 0;  // in DWORDs; for constants, how many there are
  std::vector<RootRange> ranges;
  SourceRange range;  // of its keyword

  /// What root constants hold.
  [[nodiscard]] Bytes bytes() const { return Bytes{cost} * 4; }
};

struct RootSignature {
  static constexpr std::uint64_t max_cost = 64;

  std::vector<RootParameter> parameters;
  std::vector<Visibility> denied;
  bool indexes_resource_heap = false;
  bool indexes_sampler_heap = false;
  SourceRange range;  // of its first string

  [[nodiscard]] std::uint64_t cost() const;
  /// The parameter that gives `stage`, or else any stage, all of `slot`. Null too when the slot is unknown.
  [[nodiscard]] const RootParameter* parameter_of(const Slot& slot, std::optional<Stage> stage) const;
};

/// `all` for the stages that see nothing else.
Visibility visibility_of(Stage stage);

/// `t2`, `t2..t5, space1`, or `t2..` when `count` is 0.
std::string registers_text(SlotClass slot_class, std::uint32_t space, std::uint32_t first, std::uint64_t count);

}  // namespace core
