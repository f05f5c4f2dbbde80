#include "core/sema/predefined_macros.hpp"

#include <algorithm>

#include "core/base/text.hpp"
#include "core/languages/glsl/glsl_feature_macros.hpp"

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

/// The values of DXIL's ShaderKind. Ray tracing stages are compiled as libraries.
int dxc_stage_number(std::optional<Stage> stage) {
  constexpr int library = 6;
  if (!stage) return library;
  switch (*stage) {
    case Stage::fragment: return 0;
    case Stage::vertex: return 1;
    case Stage::geometry: return 2;
    case Stage::tess_control: return 3;
    case Stage::tess_evaluation: return 4;
    case Stage::compute: return 5;
    case Stage::mesh: return 13;
    case Stage::task: return 14;
    default: return library;
  }
}

}  // namespace

GlslVersion glsl_version_of(Tokens file) {
  for (std::size_t at = 0; at + 2 < file.size(); ++at) {
    if (!file[at].starts_line || !file[at].is("#") || !file[at + 1].is("version")) continue;
    const unsigned number = parse_decimal(file[at + 2].text).value_or(0);
    const std::string_view profile = at + 3 < file.size() && !file[at + 3].starts_line ? file[at + 3].text : "";
    return {
        .number = number, .es = profile == "es" || number == 100, .compatibility = profile == "compatibility"};
  }
  return {};
}

GlslVersion glsl_version_for(Tokens file, const ReadOptions& options) {
  if (options.conventions.glslang.overrides_version && options.conventions.glsl_version)
    return *options.conventions.glsl_version;
  if (const GlslVersion stated = glsl_version_of(file); stated.number != 0) return stated;
  if (options.conventions.glsl_version) return *options.conventions.glsl_version;
  if (options.target != Target::opengl) return {.number = 460};
  // Either the file is as old as the language's defaults, or an engine puts the line before it.
  const auto mentions = [file](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(file, [words](const Token& token) { return is_one_of(token.text, words); });
  };
  if (!mentions({"attribute", "varying", "gl_FragColor", "gl_FragData"}) ||
      mentions({"layout", "texture", "texelFetch"}))
    return {.number = 460, .compatibility = true};
  return mentions({"highp", "mediump", "lowp"}) ? GlslVersion{.number = 100, .es = true}
                                                : GlslVersion{.number = 120};
}

bool lacks_dxc_profile(const ReadOptions& options) {
  return !options.profile && !options.stage && options.conventions.is_library != true &&
         !std::ranges::contains(options.defines, dxc_stage_macro, &Define::name);
}

std::vector<Define> dxc_macros(const ReadOptions& options) {
  std::optional<Stage> profile = options.profile ? options.profile : options.stage;
  if (options.conventions.is_library == true) profile.reset();
  // The versions are those of DXC 1.9.2602, which the tests compare with, and of the Clang that it grew from.
  std::vector<Define> macros = {
      {"__hlsl_dx_compiler", "1"},
      {"__HLSL_VERSION", std::to_string(options.conventions.hlsl_version.value_or(2021))},
      {"__DXC_VERSION_MAJOR", "1"},
      {"__DXC_VERSION_MINOR", "9"},
      {"__DXC_VERSION_RELEASE", "2602"},
      {"__DXC_VERSION_COMMITS", "17"},
      {"__llvm__", "1"},
      {"__clang__", "1"},
      {"__clang_major__", "3"},
      {"__clang_minor__", "7"},
      {"__clang_patchlevel__", "0"},
      {"__GNUC__", "4"},
      {"__GNUC_MINOR__", "2"},
      {"__GNUC_PATCHLEVEL__", "1"},
      {"__LITTLE_ENDIAN__", "1"},
      {"__ORDER_LITTLE_ENDIAN__", "1234"},
      {"__BYTE_ORDER__", "1234"},
      {"__SHADER_TARGET_MAJOR", "6"},
      {"__SHADER_TARGET_MINOR", std::to_string(options.conventions.shader_model_minor())},
      {std::string{dxc_stage_macro}, std::to_string(dxc_stage_number(profile))},
  };
  static constexpr std::array<std::pair<std::string_view, std::optional<Stage>>, 9> stages{{
      {"PIXEL", Stage::fragment},
      {"VERTEX", Stage::vertex},
      {"GEOMETRY", Stage::geometry},
      {"HULL", Stage::tess_control},
      {"DOMAIN", Stage::tess_evaluation},
      {"COMPUTE", Stage::compute},
      {"MESH", Stage::mesh},
      {"AMPLIFICATION", Stage::task},
      {"LIBRARY", std::nullopt},
  }};
  for (const auto& [name, stage] : stages) {
    macros.push_back({fmt::format("__SHADER_STAGE_{}", name), std::to_string(dxc_stage_number(stage))});
  }
  if (options.conventions.native_16_bit == true) macros.push_back({"__HLSL_ENABLE_16_BIT", "1"});
  if (options.target == Target::vulkan) {
    macros.append_range(
        std::vector<Define>{{"__spirv__", "1"},
                            {"__SPIRV_MAJOR_VERSION__", "1"},
                            {"__SPIRV_MINOR_VERSION__", std::to_string(options.conventions.spirv_minor())}});
  }
  return macros;
}

std::vector<Define> slang_language_macros(std::string_view path) {
  // A header has the language of the file that includes it, and an `.hlsli` is for HLSL.
  const bool is_hlsl = path.ends_with(".hlsl") || path.ends_with(".fx") || path.ends_with(".hlsli");
  return {{"__HLSL__", is_hlsl ? "1" : "0"}, {"__SLANG__", is_hlsl ? "0" : "1"}};
}

void predefine(Macros& macros, const ReadOptions& options, const SourceFile& file, Tokens tokens) {
  switch (options.language) {
    case Language::glsl: predefine_glsl(macros, options, glsl_version_for(tokens, options)); break;
    case Language::hlsl:
      if (!options.is_read_by_dxc()) {
        macros.define("VULKAN", "100");
        break;
      }
      for (const Define& define : dxc_macros(options)) macros.define(define.name, define.value);
      if (lacks_dxc_profile(options)) macros.doubt(dxc_stage_macro);
      break;
    case Language::spirv: break;
    case Language::slang:
      for (const Define& define : slang_language_macros(file.path())) macros.define(define.name, define.value);
      macros.define_as_one("__SLANG_COMPILER__");
      macros.define("__HLSL_VERSION", "2018");
      break;
  }
  for (const Define& define : options.defines) macros.define(define.name, define.value);
}

}  // namespace core
