#pragma once

#include "core/bindings/resources.hpp"

namespace core {

void add_glsl_resources(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
