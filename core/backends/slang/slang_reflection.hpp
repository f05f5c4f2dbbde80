#pragma once

#include <slang.h>

#include <vector>

#include "core/model/compile.hpp"

namespace core {

std::vector<CompiledResource> reflect_globals(slang::ProgramLayout& program, Target target);
/// The uniform parameters of the program's first entry point.
std::vector<CompiledResource> reflect_entry_point(slang::ProgramLayout& program, Target target);

}  // namespace core
