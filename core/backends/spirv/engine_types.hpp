#pragma once

#include <unordered_map>

#include "core/backends/spirv/module_index.hpp"
#include "core/model/type.hpp"

namespace core::spirv {

using EngineTypes = std::unordered_map<Id, TypeRef>;

/// The types of a valid module as the layout engine takes them, with its offsets as explicit ones.
/// Specialization constants have their default values. `words` is what `module` was parsed from.
EngineTypes engine_types(const ModuleIndex& module, std::span<const std::uint32_t> words);

}  // namespace core::spirv
