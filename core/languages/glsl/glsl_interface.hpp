#pragma once

#include "core/model/stage_interface.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// From the global `in` and `out` variables, and for OpenGL the loose uniforms too.
StageInterface glsl_interface_of(const Declarations& source, std::optional<Stage> stage, Target target);

}  // namespace core
