#pragma once

#include <vector>

#include "core/sema/read_options.hpp"

namespace core {

/// What tells a file whether slangc has taken it for HLSL or for Slang.
std::vector<Define> slang_language_macros(const Path& path);

/// As slangc preprocesses.
PreprocessorOptions slang_preprocessing(const ReadOptions& options);

}  // namespace core
