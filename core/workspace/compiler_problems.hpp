#pragma once

#include <vector>

#include "core/model/compile.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// The compiler's messages that are a verdict on the shader, each with a range in the text that was read.
std::vector<Problem> problems_from(const CompileResult& result, const Declarations& declarations);

}  // namespace core
