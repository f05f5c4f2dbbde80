#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// Where no compiled code shows what an entry point uses, notes the resources that no optimiser could drop.
void add_evident_use(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
