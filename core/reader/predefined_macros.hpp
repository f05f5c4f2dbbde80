#pragma once

#include <vector>

#include "core/reader/macros.hpp"
#include "core/reader/read_options.hpp"

namespace core {

struct GlslVersion {
  unsigned number = 0;  // 0 when the file states none
  bool es = false;
  bool compatibility = false;
};

GlslVersion glsl_version_of(Tokens file);

/// The version that a GLSL file without `#version` is read and compiled as.
constexpr unsigned default_glsl_version(Target target) { return target == Target::opengl ? 110 : 460; }

/// What DXC defines for these options. Slang is given the same when it checks HLSL.
std::vector<Define> dxc_macros(const ReadOptions& options);

/// Defines what the language's compiler predefines for `file`, then the user's defines.
void predefine(Macros& macros, const ReadOptions& options, Tokens file);

}  // namespace core
