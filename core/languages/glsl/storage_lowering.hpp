#pragma once

#include "core/model/resource.hpp"
#include "core/sema/declarations.hpp"

namespace core {

/// What Slang's lower-glsl-ssbo-types pass makes of a storage block. `block` has the block's
/// name and type, or those of its instance, which may be an array.
Lowering lower_storage_block(const Variable& block, Target target);

}  // namespace core
