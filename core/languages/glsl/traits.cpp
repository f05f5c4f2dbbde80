#include "core/languages/glsl/traits.hpp"

#include <array>

namespace core {

LanguageTraits glsl_traits() {
  using enum MemoryKind;
  static constexpr auto memory = std::to_array<MemoryQualifier>({
      {"shared", shared},
      {"taskPayloadSharedEXT", mesh_payload},
      {"rayPayloadEXT", ray_payload},
      {"rayPayloadInEXT", ray_payload},
      {"rayPayloadNV", ray_payload},
      {"rayPayloadInNV", ray_payload},
      {"hitAttributeEXT", hit_attributes},
      {"hitAttributeNV", hit_attributes},
      {"callableDataEXT", callable_data},
      {"callableDataInEXT", callable_data},
      {"callableDataNV", callable_data},
      {"callableDataInNV", callable_data},
  });
  return {.has_interface_blocks = true,
          .declares_heap_variables = true,
          .reach_bounds_use = true,
          .has_static_use = true,
          .always_checks_formats = true,
          .memory_qualifiers = memory,
          .repeats_interpolation = true,
          .links_libraries = true,
          .nonuniform_mark = "nonuniformEXT"};
}

}  // namespace core
