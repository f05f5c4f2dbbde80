#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// It sets the entry points too.
void add_spirv_resources(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
