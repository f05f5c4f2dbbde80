#pragma once

#include <optional>
#include <vector>

#include "core/model/conventions.hpp"
#include "core/model/shader_kind.hpp"

namespace core {

/// Everything besides the text that can change what a shader declares.
struct ReadOptions {
  Language language = Language::glsl;
  Target target = Target::vulkan;
  std::optional<Stage> stage;
  std::vector<Define> defines;
  std::vector<std::string> preamble;
  Conventions conventions;
  std::vector<Define> specialization;
  std::string root_signature_macro;

  bool operator==(const ReadOptions&) const = default;
};

}  // namespace core
