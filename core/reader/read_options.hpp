#pragma once

#include <optional>
#include <vector>

#include "core/model/shader_kind.hpp"

namespace core {

/// Everything besides the text that can change what a shader declares.
struct ReadOptions {
  Language language = Language::glsl;
  Target target = Target::vulkan;
  std::optional<Stage> stage;
  std::vector<Define> defines;
  bool native_16_bit = false;  // DXC's -enable-16bit-types
};

}  // namespace core
