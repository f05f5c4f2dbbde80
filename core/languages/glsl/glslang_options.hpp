// Where glslang's options, or its HLSL front end, depart from the rules that the layout engine knows. The facts
// are then read from glslang's own SPIR-V, and are unknown without it.
#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// For a shader that glslang builds, after its declared resources are in `facts`.
void follow_glslang_options(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
