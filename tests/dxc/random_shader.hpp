// Random HLSL for the differential tests. A seed gives the same shader on every machine.
#pragma once

#include <cstdint>
#include <string>

namespace tests {

struct RandomShader {
  std::string source;
  std::string settings;  // a shadelens.json, with both of DXC's targets and random conventions
};

RandomShader random_shader(std::uint32_t seed);

/// Writes it and its settings into a folder of their own under `parent`. Gives the shader's path.
std::string write_random_shader(std::uint32_t seed, const std::string& parent);

}  // namespace tests
