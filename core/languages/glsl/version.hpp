#pragma once

#include "core/sema/read_options.hpp"

namespace core {

/// From its `#version` line.
GlslVersion glsl_version_of(Tokens file);

/// The version that a GLSL file is read and compiled as: its own, else the settings', else one that suits it.
GlslVersion glsl_version_for(Tokens file, const ReadOptions& options);

}  // namespace core
