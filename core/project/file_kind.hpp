// What a file is, from its name and its content.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/sema/declarations.hpp"

namespace core {

template <class T>
struct Guess {
  T value;
  std::string origin;
};

/// Whether a folder's file is worth opening as a shader.
bool has_shader_extension(const std::string& path);
/// `.cs` is also C#, `.fs` F# and `.mesh` a model, so such a file is a shader only if its content says so.
bool has_ambiguous_extension(const std::string& path);
/// `.ps` is mostly PostScript and `.csh` a script, so a folder is not searched for these.
bool has_rare_shader_extension(const std::string& path);

/// For a file with either kind of extension.
bool looks_like_shader(Tokens file);
/// `.wgsl`, `.shader` and the like: a shader, of a kind that a folder is not searched for.
bool has_unsupported_extension(const std::string& path);
/// Of those, one that is never GLSL or HLSL, however many of their words it has.
bool is_in_other_language(const std::string& path, Tokens file);
/// In lower case, without its dot.
std::string extension_of(const std::string& path);
bool is_spirv_binary(const std::string& path);
/// `.hlsli`, `.h` and the like.
bool has_header_extension(const std::string& path);
std::optional<Guess<Language>> guess_language(const std::string& path, Tokens file);

/// From `a.vert`, `a.comp.glsl`, `a_ps.hlsl`, `BlurCS.hlsl` or `#pragma shader_stage`.
std::optional<Guess<Stage>> stated_stage(const std::string& path, Tokens file);
struct StagedName {
  std::string stem;  // the file's name with a slash in place of its stage
  Stage stage = Stage::vertex;
};

/// For the names that `stated_stage` knows.
std::optional<StagedName> staged_name(std::string_view file_name);

bool mentions(Tokens tokens, std::initializer_list<std::string_view> words);

/// From the built-in variables and qualifiers that only one GLSL stage has.
std::optional<Guess<Stage>> glsl_stage_from_content(Tokens file);

}  // namespace core
