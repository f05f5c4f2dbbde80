#pragma once

#include "core/backends/spirv/engine_types.hpp"
#include "core/backends/spirv/type_edit.hpp"

namespace core::spirv {

/// Adds edits for the arrays and structs that hold the repacked types, at any depth, and for pointers that
/// step over them. Their own rule is not known, so what must move keeps the alignment that it had.
Result<LayoutEdits> make_room(LayoutEdits edits, const ModuleIndex& index, const EngineTypes& types);

}  // namespace core::spirv
