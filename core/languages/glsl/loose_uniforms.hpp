#pragma once

#include <vector>

#include "core/model/stage_interface.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// Those of a GLSL shader whose types are known. Only with `is_es` do they have precisions.
std::vector<LooseUniform> loose_uniforms_of(const Declarations& source, std::optional<Stage> stage, bool is_es);

}  // namespace core
