// Runs an entry point on what is known of its values, and notes each use of a resource.
//
// A function runs once for each distinct set of arguments, so that one caller's texture or varying index is not
// blamed on another caller. Loops run until nothing changes.
#pragma once

#include "core/backends/spirv/expressions.hpp"
#include "core/model/usage.hpp"

namespace core::spirv {

/// In the order of the module, and possibly repeated. If `budget` does not suffice, or a function calls itself,
/// it follows nothing through variables or calls, and what went through them is untraced.
std::vector<Access> trace_accesses(const Program& program, const Entry& entry, std::size_t budget);

}  // namespace core::spirv
