// What a shader's text says about the target that it is written for.
#pragma once

#include <optional>
#include <string>

#include "core/sema/declarations.hpp"

namespace core {

/// Why a GLSL file can only be for OpenGL, if that is so.
std::optional<std::string> opengl_evidence(const Declarations& declarations);

}  // namespace core
