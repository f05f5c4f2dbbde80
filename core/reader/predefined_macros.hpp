#pragma once

#include <vector>

#include "core/reader/macros.hpp"
#include "core/reader/read_options.hpp"

namespace core {

GlslVersion glsl_version_of(Tokens file);

/// The version that a GLSL file is read and compiled as: its own, else the settings', else one that suits it.
GlslVersion glsl_version_for(Tokens file, const ReadOptions& options);

/// What DXC defines for these options. Slang is given the same when it checks HLSL.
std::vector<Define> dxc_macros(const ReadOptions& options);

/// Defines what the language's compiler predefines for `file`, then the user's defines.
void predefine(Macros& macros, const ReadOptions& options, Tokens file);

}  // namespace core
