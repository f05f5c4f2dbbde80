#pragma once

#include <set>
#include <string_view>

#include "core/backends/spirv/module_index.hpp"

namespace core::spirv {

/// The structs with offsets that have this name, in the module or in the source that DXC or Slang made
/// it from. Compilers make one struct for each layout that it is used with, so there can be several.
/// When there is none, the error lists the names that there are.
Result<std::set<Id>> structs_named(const ModuleIndex& module, std::string_view name);

}  // namespace core::spirv
