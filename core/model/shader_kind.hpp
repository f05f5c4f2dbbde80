// What a shader is written in, what it is compiled for, and where in the pipeline it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/enum_names.hpp"

namespace core {

/// An index into the table of languages. These are registered first, and any other gets a number after them.
enum class Language : std::uint8_t { glsl, hlsl, slang, spirv };
/// It grows with that table.
template <>
inline constinit std::vector<std::string_view> enum_names<Language>{};

enum class Target : std::uint8_t { vulkan, opengl, d3d12, metal, webgpu };
template <>
inline constexpr auto enum_names<Target> = names("vulkan", "opengl", "d3d12", "metal", "webgpu");

enum class Stage : std::uint8_t {
  vertex,
  tess_control,
  tess_evaluation,
  geometry,
  fragment,
  compute,
  task,
  mesh,
  ray_generation,
  intersection,
  any_hit,
  closest_hit,
  miss,
  callable,
};
template <>
inline constexpr auto enum_names<Stage> =
    names("vertex", "tess-control", "tess-evaluation", "geometry", "fragment", "compute", "task", "mesh",
          "ray-generation", "intersection", "any-hit", "closest-hit", "miss", "callable");

/// Takes our names, and those of file extensions, HLSL profiles and `[shader("...")]`, in any letter case.
std::optional<Stage> parse_stage(std::string_view name);

struct EntryPoint {
  std::string name;
  std::optional<Stage> stage;

  bool operator==(const EntryPoint&) const = default;
};

struct Define {
  std::string name;
  std::string value;

  bool operator==(const Define&) const = default;
};

}  // namespace core
