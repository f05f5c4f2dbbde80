// What one stage of a graphics pipeline hands to the next.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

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
  bool states_location = false;
  std::uint32_t component = 0;
  std::string interpolation;

  [[nodiscard]] bool is_system_value() const { return semantic.starts_with("SV_"); }
};

/// A side that could not be read in full is empty.
struct StageInterface {
  std::optional<std::vector<Varying>> inputs;
  std::optional<std::vector<Varying>> outputs;
};

/// A file that holds some stages of a pipeline.
struct PipelinePart {
  std::string path;
  std::string entry_point;  // empty for all that it has

  bool operator==(const PipelinePart&) const = default;
};

struct Pipeline {
  std::string name;  // empty for one that is guessed
  std::vector<PipelinePart> parts;

  bool operator==(const Pipeline&) const = default;
};

}  // namespace core
