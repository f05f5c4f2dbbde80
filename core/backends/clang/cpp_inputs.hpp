// What the parse of a C++ file rests on: the files that it read, and those that it would have read had they
// been there. libclang names only the first, so for the second every name is paired with every folder.
#pragma once

#include <string>
#include <vector>

#include "core/backends/clang/cpp_unit.hpp"
#include "core/model/host.hpp"

namespace core::clang {

/// Adds to the stamps and the search of `result`.
void add_inputs(const CppUnit& unit, const std::vector<std::string>& flags, HostResult& result);

}  // namespace core::clang
