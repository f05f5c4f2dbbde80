#pragma once

#include <set>

#include "core/backends/spirv/engine_types.hpp"
#include "core/backends/spirv/type_edit.hpp"
#include "core/model/layout.hpp"

namespace core::spirv {

/// The edits that put `structs` and all that is inside them under `packing`. A type inside them that
/// anything else holds too is copied, under a new id from `module`.
Result<LayoutEdits> lay_out_structs(const std::set<Id>& structs, const PackingChoice& packing,
                                    const ModuleIndex& index, const EngineTypes& types, EditableModule& module);

}  // namespace core::spirv
