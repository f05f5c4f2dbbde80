#pragma once

#include <vector>

#include "core/sema/read_options.hpp"
#include "core/syntax/macros.hpp"

namespace core {

GlslVersion glsl_version_of(Tokens file);

/// The version that a GLSL file is read and compiled as: its own, else the settings', else one that suits it.
GlslVersion glsl_version_for(Tokens file, const ReadOptions& options);

inline constexpr std::string_view dxc_stage_macro = "__SHADER_TARGET_STAGE";

/// Whether these options leave the value of `dxc_stage_macro` open.
bool lacks_dxc_profile(const ReadOptions& options);

/// What DXC defines for these options. Slang is given the same when it checks HLSL.
std::vector<Define> dxc_macros(const ReadOptions& options);

/// What tells a file whether slangc has taken it for HLSL or for Slang.
std::vector<Define> slang_language_macros(std::string_view path);

/// Defines what the language's compiler predefines for `file`, then the user's defines.
void predefine(Macros& macros, const ReadOptions& options, const SourceFile& file, Tokens tokens);

}  // namespace core
