#include "core/languages/glsl/macros.hpp"

#include "core/languages/glsl/glsl_feature_macros.hpp"
#include "core/languages/glsl/version.hpp"

namespace core {
namespace {

void predefine_glsl(Macros& macros, const ReadOptions& options, GlslVersion version) {
  // In the order of Stage.
  static constexpr auto stage_macros = names(
      "GL_VERTEX_SHADER", "GL_TESSELLATION_CONTROL_SHADER", "GL_TESSELLATION_EVALUATION_SHADER",
      "GL_GEOMETRY_SHADER", "GL_FRAGMENT_SHADER", "GL_COMPUTE_SHADER", "GL_TASK_SHADER_EXT",
      "GL_MESH_SHADER_EXT", "GL_RAY_GENERATION_SHADER_EXT", "GL_INTERSECTION_SHADER_EXT",
      "GL_ANY_HIT_SHADER_EXT", "GL_CLOSEST_HIT_SHADER_EXT", "GL_MISS_SHADER_EXT", "GL_CALLABLE_SHADER_EXT");

  macros.define("__VERSION__", std::to_string(version.number));
  for (const std::string_view name : glsl_feature_macros(version.number, version.es))
    macros.define_as_one(name);
  if (version.compatibility) macros.define_as_one("GL_compatibility_profile");
  if (options.stage && !version.es) macros.define_as_one(stage_macros.at(std::to_underlying(*options.stage)));
  if (options.target != Target::opengl) {
    macros.define("VULKAN", "100");
  } else if (options.conventions.glslang.spirv_for_opengl) {
    macros.define("GL_SPIRV", "100");
  } else if (!version.es) {
    macros.define_as_one("GL_ARB_bindless_texture");  // it has no SPIR-V form
  }
}

}  // namespace

PreprocessorOptions glsl_preprocessing(const ReadOptions& options) {
  return {.predefine =
              [options](Macros& macros, const SourceFile&, Tokens tokens) {
                predefine_glsl(macros, options, glsl_version_for(tokens, options));
              },
          // The version may be guessed from the code.
          .predefines_alike =
              [options](Tokens one, Tokens other) {
                return glsl_version_for(one, options) == glsl_version_for(other, options);
              },
          .literals = IntegerLiterals::narrow,
          .searches_beside_open_files = !options.conventions.glslang.is_glslc};
}

}  // namespace core
