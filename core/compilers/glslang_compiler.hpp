#pragma once

#include "core/model/compile.hpp"
#include "core/project/include_lookup.hpp"

namespace core {

std::string glslang_version();

/// For Vulkan, a good compile also gives the resources of its SPIR-V.
CompileResult compile_glsl(const CompileRequest& request, const SourceFile& file, const IncludeLookup& lookup);

}  // namespace core
