#pragma once

#include "core/sema/read_options.hpp"

namespace core {

/// As glslang preprocesses.
PreprocessorOptions glsl_preprocessing(const ReadOptions& options);

}  // namespace core
