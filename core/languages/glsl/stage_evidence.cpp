#include "core/languages/glsl/stage_evidence.hpp"

#include <fmt/format.h>

#include "core/base/text.hpp"

namespace core {

std::optional<Guess<Stage>> glsl_stage_from_content(Tokens file) {
  // Each line assumes that those before it did not match.
  static constexpr std::array<std::pair<Stage, std::string_view>, 11> signs{{
      {Stage::task, "EmitMeshTasksEXT"},
      {Stage::mesh, "max_primitives SetMeshOutputsEXT"},
      {Stage::compute, "local_size_x local_size_y local_size_z local_size_x_id gl_GlobalInvocationID"},
      {Stage::geometry, "EmitVertex max_vertices"},
      {Stage::tess_evaluation, "gl_TessCoord"},
      {Stage::tess_control, "gl_out gl_TessLevelOuter"},
      {Stage::intersection, "reportIntersectionEXT"},
      {Stage::any_hit, "ignoreIntersectionEXT terminateRayEXT"},
      {Stage::closest_hit, "hitAttributeEXT"},
      {Stage::vertex, "gl_Position gl_VertexIndex gl_VertexID"},
      {Stage::fragment, "gl_FragCoord gl_FragColor gl_FragDepth gl_FrontFacing discard dFdx fwidth"},
  }};
  for (const auto& [stage, words] : signs) {
    for (const std::string_view word : split(words, ' ')) {
      if (mentions(file, {word})) return Guess{stage, fmt::format("it uses {}", word)};
    }
  }
  return std::nullopt;
}

}  // namespace core
