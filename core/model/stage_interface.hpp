// What one stage of a graphics pipeline hands to the next.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/model/shader_kind.hpp"
#include "core/model/type.hpp"

namespace core {

/// One input or output. Structs and blocks are taken apart, and an array over the vertices is left off.
struct Varying {
  std::string name;
  std::string block;  // GLSL's, by which OpenGL matches it
  TypeRef type;
  SourceRange range;
  std::string semantic;  // in upper case, without its index
  std::uint32_t semantic_index = 0;
  std::optional<std::uint32_t> location;
  std::uint64_t location_count = 1;  // or how many semantic indices it takes
  bool states_location = false;
  std::uint32_t component = 0;
  std::string interpolation;
  bool is_read = false;  // of an input from another stage: code names it

  [[nodiscard]] bool is_system_value() const { return semantic.starts_with("SV_"); }
};

/// An OpenGL uniform outside any block. All the stages of a program share their names and locations.
struct LooseUniform {
  std::string name;
  TypeRef type;
  SourceRange range;
  std::optional<std::uint32_t> location;
  std::optional<std::uint64_t> location_count;
  std::map<std::string, std::string> precisions;  // in GLSL ES: its own or its members', by dotted name

  /// The first location that both take.
  [[nodiscard]] std::optional<std::uint32_t> location_shared_with(const LooseUniform& other) const {
    if (!location || !other.location) return std::nullopt;
    const LooseUniform& lower = location <= other.location ? *this : other;
    const std::optional<std::uint32_t> start = std::max(location, other.location);
    return *start - *lower.location < lower.location_count.value_or(1) ? start : std::nullopt;
  }
};

/// A side that could not be read in full is empty.
struct StageInterface {
  std::optional<std::vector<Varying>> inputs;
  std::optional<std::vector<Varying>> outputs;
  std::vector<LooseUniform> uniforms;
  /// The version of its language, if that needs both stages to interpolate a value alike.
  std::string_view interpolation_judge;
  bool has_unseen_stage = false;  // its file holds a stage that is none of the entry points
};

/// A file that holds some stages of a pipeline.
struct PipelinePart {
  Path path;
  std::string entry_point;  // empty for all that it has

  bool operator==(const PipelinePart&) const = default;
};

struct Pipeline {
  std::string name;  // empty for one that is guessed
  std::vector<PipelinePart> parts;

  bool operator==(const Pipeline&) const = default;
};

}  // namespace core
