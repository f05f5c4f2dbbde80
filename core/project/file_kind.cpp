#include "core/project/file_kind.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <ranges>

#include "core/base/text.hpp"
#include "core/sema/predefined_macros.hpp"

namespace core {
namespace {

bool is_extension_of_other_language(std::string_view extension) {
  return is_one_of(extension,
                   {"wgsl", "wesl", "metal", "msl", "gdshader", "gdshaderinc", "osl", "sksl", "agsl"});
}

std::optional<Language> language_of_extension(std::string_view extension) {
  if (is_one_of(extension, {"slang", "slangh"})) return Language::slang;
  if (is_one_of(extension, {"hlsl", "hlsli", "hlslh", "fx", "fxh", "usf", "ush", "cginc"}))
    return Language::hlsl;
  if (is_one_of(extension, {"glsl", "glsli", "glslh"})) return Language::glsl;
  if (extension == "spvasm") return Language::spirv;
  return std::nullopt;
}

bool is_stage_extension(std::string_view extension) {
  return extension.size() <= 5 &&
         !is_one_of(extension, {"as", "ms", "ps", "ds", "hs", "csh", "miss", "hull", "pixel"}) &&
         parse_stage(extension);
}

bool is_glsl_word(std::string_view word) {
  return word.starts_with("gl_") || is_one_of(word, {"vec2", "vec3", "vec4", "mat3", "mat4", "ivec2", "uvec2",
                                                     "uvec4", "layout", "image2D", "varying"});
}

bool is_hlsl_word(std::string_view word) {
  return word.starts_with("SV_") ||
         is_one_of(word,
                   {"float2", "float3", "float4", "float4x4", "uint2", "uint3", "half4", "cbuffer", "register",
                    "numthreads", "Texture2D", "RWTexture2D", "SamplerState", "StructuredBuffer",
                    "RWStructuredBuffer", "ConstantBuffer", "groupshared", "vk", "shader"});
}

/// The part that names a stage, or empty. `BlurCS`, `blur_cs` and `BlurCS_fast` are compute shaders; `physics`
/// is not.
std::string_view stage_in_stem(std::string_view stem) {
  const std::vector<std::string_view> words = split(stem, '_');
  for (const std::string_view word : words | std::views::reverse) {
    if (word.size() < 2) continue;
    const std::string_view ending = word.substr(word.size() - 2);
    const auto is_upper = [](char letter) { return std::isupper(static_cast<unsigned char>(letter)) != 0; };
    const bool is_suffix =
        word.size() > 2 && std::ranges::all_of(ending, is_upper) && !is_upper(word[word.size() - 3]);
    if (is_one_of(lowercase(ending), {"as", "ms"}) && !is_suffix) continue;
    if ((is_suffix || words.size() > 1) && parse_stage(is_suffix ? ending : word))
      return is_suffix ? ending : word;
  }
  return {};
}

std::optional<Guess<Language>> language_from_content(Tokens file) {
  if (glsl_version_of(file).number != 0) return Guess{Language::glsl, "it has a #version line"};
  const auto glsl = std::ranges::count_if(file, is_glsl_word, &Token::text);
  const auto hlsl = std::ranges::count_if(file, is_hlsl_word, &Token::text);
  if (glsl == hlsl) return std::nullopt;
  return Guess{glsl > hlsl ? Language::glsl : Language::hlsl, "from its types and keywords"};
}

}  // namespace

std::string extension_of(const std::string& path) {
  const std::string dotted = std::filesystem::path{path}.extension();
  return lowercase(dotted.empty() ? dotted : dotted.substr(1));
}

bool has_shader_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  return language_of_extension(extension) || is_stage_extension(extension);
}

bool has_ambiguous_extension(const std::string& path) {
  return is_one_of(extension_of(path), {"cs", "fs", "gs", "vs", "fsh", "vsh", "mesh", "task", "geom", "fx"});
}

bool has_rare_shader_extension(const std::string& path) {
  return is_one_of(extension_of(path),
                   {"as", "ms", "ps", "ds", "hs", "csh", "psh", "essl", "vp", "fp", "gp", "sc"});
}

bool looks_like_shader(Tokens file) {
  // C# and F# have variables called `shader` and `layout` too, but never these.
  const auto is_telling = [](std::string_view word) {
    return word.starts_with("SV_") || word.starts_with("gl_") || word == "numthreads";
  };
  return language_from_content(file) &&
         (glsl_version_of(file).number != 0 || std::ranges::any_of(file, is_telling, &Token::text));
}

bool has_unsupported_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  return is_extension_of_other_language(extension) ||
         is_one_of(extension, {"shader", "compute", "raytrace", "surfshader", "cg", "pssl", "azsl", "sdsl"});
}

bool is_in_other_language(const std::string& path, Tokens file) {
  const std::string extension = extension_of(path);
  // Unity's ShaderLab and Godot 3 start with these words. Others keep plain GLSL or HLSL in a .shader.
  return is_extension_of_other_language(extension) ||
         (extension == "shader" && !file.empty() && is_one_of(file.front().text, {"Shader", "shader_type"}));
}

bool is_spirv_binary(const std::string& path) { return extension_of(path) == "spv"; }

bool has_header_extension(const std::string& path) {
  return is_one_of(extension_of(path), {"h", "hpp", "inc", "inl", "hlsli", "hlslh", "fxh", "ush", "cginc",
                                        "glsli", "glslh", "slangh"});
}

std::optional<Guess<Language>> guess_language(const std::string& path, Tokens file) {
  const std::string extension = extension_of(path);
  if (const auto language = language_of_extension(extension)) return Guess{*language, "from its extension"};
  if (is_in_other_language(path, file)) return std::nullopt;
  if (auto guess = language_from_content(file)) return guess;
  if (is_stage_extension(extension) || file.empty())
    return Guess{Language::glsl, "the default for its extension"};
  return std::nullopt;
}

std::optional<Guess<Stage>> stated_stage(const std::string& path, Tokens file) {
  const auto pragma = std::ranges::find(file, "shader_stage", &Token::text);
  if (file.end() - pragma > 2 && pragma != file.begin() && pragma[-1].is("pragma")) {
    if (const auto stage = parse_stage(pragma[2].text)) return Guess{*stage, "from #pragma shader_stage"};
  }
  const std::string name = std::filesystem::path{path}.filename();
  const std::vector<std::string_view> parts = split(name, '.');
  for (const std::string_view part : parts | std::views::drop(1) | std::views::reverse) {
    if (const auto stage = parse_stage(part)) return Guess{*stage, "from its extension"};
  }
  return parse_stage(stage_in_stem(parts.front())).transform([](Stage stage) {
    return Guess{stage, "from its name"};
  });
}

std::optional<StagedName> staged_name(std::string_view file_name) {
  const std::vector<std::string_view> parts = split(file_name, '.');
  const auto extension = std::ranges::find_last_if(
      parts | std::views::drop(1), [](std::string_view part) { return parse_stage(part).has_value(); });
  const std::string_view word = extension.empty() ? stage_in_stem(parts.front()) : extension.front();
  if (word.empty()) return std::nullopt;
  return StagedName{
      lowercase(std::string{file_name}.replace(word.begin() - file_name.begin(), word.size(), "/")),
      *parse_stage(word)};
}

bool mentions(Tokens tokens, std::initializer_list<std::string_view> words) {
  return std::ranges::any_of(tokens, [words](const Token& token) { return is_one_of(token.text, words); });
}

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
