#pragma once

#include "core/backends/spirv/engine_types.hpp"
#include "core/backends/spirv/validation.hpp"

namespace core::spirv {

/// The strictest of Vulkan's layouts, up to `loosest`, that the validator finds the struct `block` to follow.
/// The validator applies one layout to a whole module, so it is shown a module with this block alone.
Result<BlockLayout> layout_needed_by(Id block, BlockLayout loosest, const ModuleIndex& module,
                                     const EngineTypes& types);

/// What a device must have for `block` to follow `layout`. Empty when every device allows it.
std::string_view feature_for(BlockLayout layout, Id block, const ModuleIndex& module);

}  // namespace core::spirv
