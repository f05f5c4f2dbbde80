#pragma once

#include <optional>

#include "core/project/file_kind.hpp"

namespace core {

/// From the built-in variables and qualifiers that only one stage has.
std::optional<Guess<Stage>> glsl_stage_from_content(Tokens file);

}  // namespace core
