#pragma once

#include "core/model/compile.hpp"
#include "core/source/include_lookup.hpp"

namespace core {

std::string glslang_version();

/// GLSL, or HLSL that the project builds with glslang. If it goes to SPIR-V, a good compile also gives its
/// resources.
CompileResult compile_with_glslang(const CompileRequest& request, const SourceFile& file,
                                   const IncludeLookup& lookup);

}  // namespace core
