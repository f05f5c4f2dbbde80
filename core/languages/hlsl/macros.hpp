#pragma once

#include <vector>

#include "core/sema/read_options.hpp"

namespace core {

inline constexpr std::string_view dxc_stage_macro = "__SHADER_TARGET_STAGE";

inline bool is_hlsl_by_glslang(const Conventions& conventions) {
  return conventions.hlsl_compiler == HlslCompiler::glslang;
}

/// Whether these options leave the value of `dxc_stage_macro` open.
bool lacks_dxc_profile(const ReadOptions& options);

/// What DXC defines for these options. Slang is given the same when it checks HLSL.
std::vector<Define> dxc_macros(const ReadOptions& options);

/// As DXC preprocesses, or glslang where that builds the HLSL.
PreprocessorOptions hlsl_preprocessing(const ReadOptions& options);

}  // namespace core
