#pragma once

#include "core/bindings/resources.hpp"

namespace core {

void add_hlsl_resources(const Evidence& evidence, ShaderFacts& facts);

/// The slots that DXC gives to HLSL resources that state none. On D3D they depend on `facts.uses`.
void add_dxc_slots(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
