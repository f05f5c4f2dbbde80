#pragma once

#include "core/bindings/resources.hpp"

namespace core {

/// Gives each storage image the format that it really gets on the shader's target, and says why.
void add_image_formats(const Evidence& evidence, ShaderFacts& facts);

}  // namespace core
