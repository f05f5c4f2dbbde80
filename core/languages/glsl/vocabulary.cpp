#include "core/languages/glsl/vocabulary.hpp"

#include <set>

#include "core/base/text.hpp"
#include "core/languages/glsl/availability.hpp"
#include "core/languages/glsl/glsl_feature_macros.hpp"
#include "core/model/target_traits.hpp"

namespace core {
namespace {

bool may_be_vulkan(const Surroundings& here) { return !here.target || !traits_of(*here.target).takes_glsl(); }

Words glsl_type_words(const Surroundings& here) {
  constexpr std::string_view vectors = "vec2 vec3 vec4";
  constexpr std::string_view matrices =
      "mat2 mat3 mat4 mat2x2 mat2x3 mat2x4 mat3x2 mat3x3 mat3x4 mat4x2 mat4x3 mat4x4";
  constexpr std::string_view dimensions =
      "1D 2D 3D Cube 2DRect 1DArray 2DArray CubeArray Buffer 2DMS 2DMSArray";
  static const std::string usual = each_joined("- i u b", vectors) + ' ' + std::string{matrices};
  static const std::string doubles = each_joined("d", vectors) + ' ' + each_joined("d", matrices);
  static const std::string sized =
      each_joined("f16 f32 f64 i8 u8 i16 u16 i32 u32 i64 u64", vectors) + ' ' + each_joined("f16", matrices);
  static const std::string samplers = each_joined("sampler isampler usampler", dimensions);
  static const std::string images = each_joined("image iimage uimage", dimensions);
  static const std::string textures = each_joined("texture itexture utexture", dimensions);

  const GlslFeatures features{here};
  Words words;
  add_words(words, "float int uint bool");
  add_words(words, usual);
  add_words(words, samplers);
  add_words(words,
            "sampler1DShadow sampler2DShadow samplerCubeShadow sampler2DRectShadow sampler1DArrayShadow "
            "sampler2DArrayShadow samplerCubeArrayShadow");
  if (features.is_at_least(420, 310) || features.enables_any({"image_load_store"})) add_words(words, images);
  if ((!features.version().es && features.version().number >= 400) || features.enables_any({"fp64"})) {
    add_words(words, "double");
    add_words(words, doubles);
  }
  if (features.enables_any(
          {"explicit_arithmetic", "bit_storage", "int64", "int16", "half_float", "NV_gpu_shader5"})) {
    add_words(
        words,
        "float16_t float32_t float64_t int8_t uint8_t int16_t uint16_t int32_t uint32_t int64_t uint64_t");
    add_words(words, sized);
  }
  if (features.enables_any({"bfloat16"})) add_words(words, "bfloat16_t bf16vec2 bf16vec3 bf16vec4");
  if (features.enables_any({"EXT_ray_"})) add_words(words, "accelerationStructureEXT");
  if (features.enables_any({"NV_ray_tracing"})) add_words(words, "accelerationStructureNV");
  if (features.enables_any({"EGL_image_external"})) add_words(words, "samplerExternalOES");
  if (!here.target || traits_of(*here.target).takes_glsl()) add_words(words, "atomic_uint");
  if (!may_be_vulkan(here)) return words;
  add_words(words, textures);
  add_words(words, "sampler samplerShadow");
  if (here.may_be({Stage::fragment}))
    add_words(words, "subpassInput isubpassInput usubpassInput subpassInputMS isubpassInputMS usubpassInputMS");
  return words;
}

void add_glsl_qualifiers(Words& words, const Surroundings& here) {
  using enum Stage;
  const GlslFeatures features{here};
  add_words(words,
            "layout precision highp mediump lowp invariant precise flat smooth noperspective centroid sample");
  if (features.is_at_least(420, 310) || features.enables_any({"image_load_store", "storage_buffer"}))
    add_words(words, "buffer readonly writeonly coherent volatile restrict");
  if (!features.is_at_least(140, 300) || features.version().compatibility)
    add_words(words, "attribute varying");
  if (here.may_be({compute, task, mesh})) add_words(words, "shared");
  if (here.may_be({tess_control, tess_evaluation})) add_words(words, "patch");
  if (features.enables_any({"EXT_ray_tracing"}))
    add_words(words, "rayPayloadEXT rayPayloadInEXT hitAttributeEXT callableDataEXT callableDataInEXT");
  if (features.enables_any({"EXT_mesh_shader"})) add_words(words, "taskPayloadSharedEXT perprimitiveEXT");
  if (features.enables_any({"EXT_fragment_shader_barycentric"})) add_words(words, "pervertexEXT");
}

void add_stage_layout_qualifiers(Words& words, const Surroundings& here) {
  using enum Stage;
  if (here.may_be({compute, task, mesh})) {
    add_words(words, "local_size_x local_size_y local_size_z", "size of a work group");
    add_words(words, "local_size_x_id local_size_y_id local_size_z_id",
              "specialization constant for that size");
  }
  if (here.may_be({fragment})) {
    add_words(words, "early_fragment_tests", "depth and stencil are tested first");
    add_words(words, "depth_any depth_greater depth_less depth_unchanged", "how gl_FragDepth may change");
    add_words(words, "origin_upper_left pixel_center_integer", "convention of gl_FragCoord");
    add_words(words, "index", "input of dual-source blending");
    if (may_be_vulkan(here)) add_words(words, "input_attachment_index", "attachment of a subpass input");
  }
  if (here.may_be({geometry, mesh, tess_evaluation})) add_words(words, "triangles", "primitive");
  if (here.may_be({geometry, mesh})) {
    add_words(words, "points lines", "primitive");
    add_words(words, "max_vertices", "most vertices that it emits");
  }
  if (here.may_be({mesh})) add_words(words, "max_primitives", "most primitives that it emits");
  if (here.may_be({geometry})) {
    add_words(words, "lines_adjacency triangles_adjacency line_strip triangle_strip", "primitive");
    add_words(words, "invocations", "runs for each primitive");
    add_words(words, "stream", "vertex stream");
  }
  if (here.may_be({tess_control})) add_words(words, "vertices", "size of the output patch");
  if (here.may_be({tess_evaluation})) {
    add_words(words, "quads isolines point_mode", "primitive");
    add_words(words, "equal_spacing fractional_even_spacing fractional_odd_spacing", "spacing");
    add_words(words, "cw ccw", "winding");
  }
  if (here.may_be({vertex, tess_evaluation, geometry}))
    add_words(words, "xfb_buffer xfb_offset xfb_stride", "transform feedback");
}

Words glsl_layout_qualifiers(const Surroundings& here) {
  const GlslFeatures features{here};
  Words words;
  add_words(words, "location component", "place between stages");
  add_words(words, "binding", "slot of a resource");
  add_words(words, "std140 std430", "packing");
  add_words(words, "row_major column_major", "order of matrices");
  add_words(words, "offset align", "place of a member");
  if (may_be_vulkan(here)) {
    add_words(words, "set", "descriptor set");
    add_words(words, "push_constant", "block of push constants");
    add_words(words, "constant_id", "specialization constant");
  }
  if (!here.target || traits_of(*here.target).takes_glsl()) add_words(words, "shared packed", "packing");
  if (features.enables_any({"scalar_block_layout"})) add_words(words, "scalar", "packing");
  if (features.enables_any({"buffer_reference"}))
    add_words(words, "buffer_reference buffer_reference_align", "block that an address leads to");
  if (features.enables_any({"EXT_ray_tracing"}))
    add_words(words, "shaderRecordEXT", "block in the binding table");
  add_stage_layout_qualifiers(words, here);
  static const std::string formats =
      each_joined("rgba rg r", "32f 16f 16 8 16_snorm 8_snorm 32i 16i 8i 32ui 16ui 8ui");
  add_words(words, formats, "image format");
  add_words(words, "r11f_g11f_b10f rgb10_a2 rgb10_a2ui", "image format");
  if (features.enables_any({"image_int64"})) add_words(words, "r64i r64ui", "image format");
  return words;
}

class GlslVocabulary final : public Vocabulary {
 public:
  [[nodiscard]] Words words(WordKind kind, const Surroundings& here) const override {
    Words words = words_of_c(kind);
    switch (kind) {
      case WordKind::type: return glsl_type_words(here);
      case WordKind::layout_qualifier: return glsl_layout_qualifiers(here);
      case WordKind::declaration: add_glsl_qualifiers(words, here); break;
      case WordKind::directive: add_words(words, "version extension"); break;
      case WordKind::statement:
        add_words(words, "highp mediump lowp precise");
        if (here.may_be({Stage::fragment})) add_words(words, "discard");
        if (here.may_be({Stage::any_hit}) && GlslFeatures{here}.enables_any({"EXT_ray_tracing"}))
          add_words(words, "ignoreIntersectionEXT terminateRayEXT");
        break;
      case WordKind::attribute:
        if (here.is_in_body && GlslFeatures{here}.enables_any({"control_flow_attributes"}))
          add_words(words, "unroll dont_unroll loop flatten dont_flatten branch");
        break;
      default: break;
    }
    return words;
  }

  [[nodiscard]] Words words_after(Tokens directive, const Surroundings& here) const override {
    Words words;
    if (directive[1].is("version") && directive.size() == 3) add_words(words, "core compatibility es");
    if (!directive[1].is("extension")) return words;
    if (directive.back().is(":")) add_words(words, "require enable warn disable");
    if (directive.size() > 2) return words;
    const GlslVersion version = GlslFeatures{here}.version();
    for (const std::string_view macro : glsl_feature_macros(version.number, version.es)) {
      if (!is_one_of(macro, {"GL_ES", "GL_core_profile", "GL_FRAGMENT_PRECISION_HIGH"}))
        words.push_back({macro});
    }
    return words;
  }

  [[nodiscard]] std::function<bool(std::string_view)> builtin_filter(const Surroundings& here) const override {
    return [features = GlslFeatures{here}](std::string_view name) { return features.has_builtin(name); };
  }

  [[nodiscard]] bool is_common(std::string_view word) const override {
    static const std::set<std::string_view> common{
        std::from_range,
        split("float int uint bool vec2 vec3 vec4 ivec2 uvec2 uvec3 uvec4 mat3 mat4 sampler2D samplerCube "
              "image2D "
              "void const return layout uniform location binding set std140 std430 true false "
              "abs ceil clamp cos cross distance dot exp floor fract inverse length max min mix mod normalize "
              "pow reflect round sin smoothstep sqrt step transpose texture textureLod textureSize texelFetch "
              "imageLoad imageStore atomicAdd barrier EmitVertex EndPrimitive gl_Position gl_FragCoord gl_in "
              "gl_VertexIndex gl_InstanceIndex gl_VertexID gl_InvocationID gl_TessCoord gl_GlobalInvocationID "
              "gl_LocalInvocationID gl_WorkGroupID gl_LaunchIDEXT gl_PrimitiveID",
              ' ')};
    return common.contains(word);
  }
};

}  // namespace

const Vocabulary& glsl_vocabulary() {
  static const GlslVocabulary vocabulary;
  return vocabulary;
}

}  // namespace core
